package dev.forager.exec.aggregate;

/** What is made of a sum and a count. */
enum Total {
  SUM,
  MEAN
}
