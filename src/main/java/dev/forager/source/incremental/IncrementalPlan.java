package dev.forager.source.incremental;

import dev.forager.source.ScanPlan;

/** A plan to read only what earlier loads did not, and what the commit step needs to record it. */
public record IncrementalPlan(ScanPlan plan, Increment increment) {}
