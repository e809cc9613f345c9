/**
 * The one place that knows the class names of SerDes, InputFormats and OutputFormats. {@link
 * dev.forager.format.registry.TableFormat} is a table's typed description, from which readers and
 * writers take its format and its options.
 */
package dev.forager.format.registry;
