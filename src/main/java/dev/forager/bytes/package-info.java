/**
 * The growing buffer, the hash table and the searches that all code on bytes shares. None of them
 * makes an object for a value.
 */
package dev.forager.bytes;
