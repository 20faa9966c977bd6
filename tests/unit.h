/* The main function of every Check program, which runs the suite that the program defines. */
#ifndef TESTS_UNIT_H
#define TESTS_UNIT_H

#include <check.h>

Suite *test_suite(void);

/* Adds a suite's one test case, with a time limit that allows for a busy machine. */
TCase *unit_case(Suite *suite);

#endif
