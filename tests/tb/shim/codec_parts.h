/* Stands for the header that hgum writes for each model, so that the linter can read hgum_recode.c. */
#include "m.h"
#include "m_tokens.h"

#define NAMED(word) m_##word
#define NAMED_FINGERPRINT M_FINGERPRINT
