package dev.forager.exec.call;

import dev.forager.vector.Vectors;
import org.apache.hadoop.hive.serde2.typeinfo.DecimalTypeInfo;
import org.apache.hadoop.hive.serde2.typeinfo.PrimitiveTypeInfo;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfo;

/** Types, grouped by how a vector holds them and how functions may treat them. */
public enum TypeKind {
  VOID,
  BOOLEAN,
  /** From tinyint to bigint. */
  WHOLE,
  FLOAT,
  DOUBLE,
  /** A decimal that is held as a scaled long. */
  SMALL_DECIMAL,
  STRING,
  /** A char or a varchar. */
  BOUNDED_TEXT,
  DATE,
  TIMESTAMP,
  NESTED,
  OTHER;

  public static TypeKind of(TypeInfo type) {
    if (!(type instanceof PrimitiveTypeInfo primitive)) {
      return NESTED;
    }
    return switch (primitive.getPrimitiveCategory()) {
      case VOID -> VOID;
      case BOOLEAN -> BOOLEAN;
      case BYTE, SHORT, INT, LONG -> WHOLE;
      case FLOAT -> FLOAT;
      case DOUBLE -> DOUBLE;
      case DECIMAL ->
          ((DecimalTypeInfo) type).precision() <= Vectors.LONG_DIGITS ? SMALL_DECIMAL : OTHER;
      case STRING -> STRING;
      case CHAR, VARCHAR -> BOUNDED_TEXT;
      case DATE -> DATE;
      case TIMESTAMP -> TIMESTAMP;
      default -> OTHER;
    };
  }

  public boolean isText() {
    return this == STRING || this == BOUNDED_TEXT;
  }

  public boolean isScaledLong() {
    return this == WHOLE || this == SMALL_DECIMAL;
  }

  /** Whether any two types of this kind hold equal values in the same way. */
  public boolean isUniform() {
    return this != SMALL_DECIMAL && this != BOUNDED_TEXT && this != NESTED && this != OTHER;
  }
}
