/* SPDX-License-Identifier: GPL-2.0 */
/* How the commands show hardware errors on stdout. */
#ifndef PRINT_ERROR_H
#define PRINT_ERROR_H

#include <perfkeep/error.h>

struct perfkeep_summary;

enum error_format {
	FORMAT_TEXT,
	/* Text, with every field and each bit explained. */
	FORMAT_VERBOSE,
	FORMAT_JSON,
	FORMAT_CSV,
};

/* Takes the option for a format. Exits with EXIT_USAGE if another was chosen before. */
void choose_format(enum error_format *format, enum error_format wanted);
/* Call once before the first error: CSV has a heading. */
void print_error_heading(enum error_format format);
/* @error must be decoded. */
void print_error(enum error_format format, const struct perfkeep_error *error);
/* @lost errors are missing here because of @cause. In CSV this goes to stderr. */
void print_error_gap(enum error_format format, uint64_t lost, const char *cause);
/* Prints nothing for an empty summary, but for CSV's heading. */
void print_summary(enum error_format format, struct perfkeep_summary *summary);
/* Only what several errors show together, as text. */
void print_conclusions(struct perfkeep_summary *summary);

/* For the printers themselves: text from outside as a CSV field. */
void print_csv_text(const char *text);

#endif
