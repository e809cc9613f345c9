package dev.forager.plan.ddl;

import dev.forager.plan.Column;
import java.util.List;
import org.apache.hadoop.hive.ql.parse.ASTNode;

/** A named expression, which reads its parameters as columns. */
public record Macro(String name, List<Column> parameters, ASTNode body) {}
