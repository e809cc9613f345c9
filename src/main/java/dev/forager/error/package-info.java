/**
 * The failures that users see. Each message is complete as it stands: it names the place, the cause
 * and the remedy.
 */
package dev.forager.error;
