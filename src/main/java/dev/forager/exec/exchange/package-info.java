/**
 * Rows on their way between stages: packed into bytes, dealt to partitions, and sent as compressed
 * blocks. Each partition is sorted where it arrives, so whatever receives it can stream.
 */
package dev.forager.exec.exchange;
