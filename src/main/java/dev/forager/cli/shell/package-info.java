/**
 * The interactive shell: line editing, history, completion and aligned tables. Only this package
 * knows JLine, which the jars for clusters leave out.
 */
package dev.forager.cli.shell;
