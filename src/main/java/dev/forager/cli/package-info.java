/**
 * The command line: options, subcommands, and all that is shown on the terminal. Rows go to
 * standard output, and everything else to standard error.
 */
package dev.forager.cli;
