/**
 * What the kinds of output file share: the interfaces that each implements, staging and rolling,
 * codecs, and the guard against values that would read back as others.
 */
package dev.forager.sink.file;
