/**
 * What the statements so far have set up for the next: settings, tables and functions. Each part is
 * handed only to those that need it.
 */
package dev.forager.session.state;
