/**
 * What a version of a function is written against: the call with its compiled arguments, the kinds
 * of their types, and the common shapes of a function.
 */
package dev.forager.exec.call;
