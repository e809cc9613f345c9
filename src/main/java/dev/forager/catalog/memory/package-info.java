/**
 * Catalogs that lie over another and keep their changes in memory. They hold a session's temporary
 * tables and all that a preview does.
 */
package dev.forager.catalog.memory;
