/* The hex dump of `hgum decode --explain`. */
#ifndef CLI_EXPLAIN_H
#define CLI_EXPLAIN_H

#include "idl/value.h"

/* Sorts the spans. Of the bytes that none covers, it shows those nearest to where decoding stopped. */
void print_explanation(const struct bytes *bytes, struct spans *spans);

#endif
