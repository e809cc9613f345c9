package dev.forager.plan.ddl;

import org.apache.hadoop.hive.ql.parse.ASTNode;

/** The query of a view, as its author wrote it and as a tree with the script's positions. */
public record ViewQuery(String text, ASTNode tree) {}
