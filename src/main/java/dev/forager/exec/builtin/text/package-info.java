/**
 * The built-in functions on strings, URLs, regexes and JSON text. They work on UTF-8 bytes where
 * these lie.
 */
package dev.forager.exec.builtin.text;
