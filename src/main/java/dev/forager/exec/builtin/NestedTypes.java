package dev.forager.exec.builtin;

import dev.forager.error.Printable;
import dev.forager.error.UsageException;
import dev.forager.exec.call.TypeKind;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.function.BiFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.hadoop.hive.serde2.typeinfo.ListTypeInfo;
import org.apache.hadoop.hive.serde2.typeinfo.MapTypeInfo;
import org.apache.hadoop.hive.serde2.typeinfo.StructTypeInfo;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfo;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfoFactory;
import org.jspecify.annotations.Nullable;

/**
 * How the parts of two arrays, maps or structs pair up. The fields of structs that have any name in
 * common go by name, in any case. Other parts go by position.
 */
public final class NestedTypes {
  public static final int ABSENT = -1;

  private NestedTypes() {}

  /** The types of an array's elements, a map's keys and values, or a struct's fields. */
  public static List<TypeInfo> parts(TypeInfo type) {
    if (type instanceof ListTypeInfo list) {
      return List.of(list.getListElementTypeInfo());
    }
    if (type instanceof MapTypeInfo map) {
      return List.of(map.getMapKeyTypeInfo(), map.getMapValueTypeInfo());
    }
    return type instanceof StructTypeInfo struct ? struct.getAllStructFieldTypeInfos() : List.of();
  }

  /** For each part of {@code to}, the part of {@code from} that fills it, or {@link #ABSENT}. */
  public static List<Integer> origins(TypeInfo from, TypeInfo to) {
    List<String> names = names(from);
    return goByName(from, to)
        ? names(to).stream().map(names::indexOf).toList()
        : IntStream.range(0, parts(to).size()).boxed().toList();
  }

  /** Whether the two are of one shape, at every depth, so that one converts to the other. */
  public static boolean convertible(TypeInfo from, TypeInfo to) {
    return TypeKind.of(from) == TypeKind.VOID
        || (from.getCategory() == to.getCategory()
            && (goByName(from, to) || parts(from).size() == parts(to).size())
            && !pairs(from, to, NestedTypes::convertible).contains(false));
  }

  /** Whether the fields of the two have the same names in the same places, at every depth. */
  public static boolean haveSameNames(TypeInfo one, TypeInfo other) {
    return one.getCategory() != other.getCategory()
        || (names(one).equals(names(other))
            && !pairs(one, other, NestedTypes::haveSameNames).contains(false));
  }

  /** The fields of {@code from}, at any depth, for which {@code to} has no place. */
  public static List<String> leftOut(TypeInfo from, TypeInfo to) {
    if (TypeKind.of(from) != TypeKind.NESTED) {
      return List.of();
    }
    List<String> fields = new ArrayList<>(goByName(from, to) ? names(from) : List.of());
    fields.removeAll(names(to));
    pairs(from, to, NestedTypes::leftOut).forEach(fields::addAll);
    return List.copyOf(fields);
  }

  /** The field names of each struct in the type, at any depth. */
  public static Stream<List<String>> structs(TypeInfo type) {
    return Stream.concat(
        type instanceof StructTypeInfo ? Stream.of(names(type)) : Stream.empty(),
        parts(type).stream().flatMap(NestedTypes::structs));
  }

  /** Those of the {@link #structs} in {@code from} that fill one with none of their names. */
  public static List<List<String>> placedByPosition(TypeInfo from, TypeInfo to) {
    if (TypeKind.of(from) != TypeKind.NESTED) {
      return List.of();
    }
    List<List<String>> structs = new ArrayList<>();
    if (from instanceof StructTypeInfo && Collections.disjoint(names(from), names(to))) {
      structs.add(names(from));
    }
    pairs(from, to, NestedTypes::placedByPosition).forEach(structs::addAll);
    return List.copyOf(structs);
  }

  /**
   * The type that holds the values of both, or null if there is none. A struct gets the fields of
   * both. Nothing says that fields of unrelated names mean the same, unless one side has only the
   * names that {@code struct()} makes up.
   */
  public static @Nullable TypeInfo common(
      TypeInfo one, TypeInfo other, BiFunction<TypeInfo, TypeInfo, @Nullable TypeInfo> ofScalars) {
    if (one.equals(other) || TypeKind.of(other) == TypeKind.VOID) {
      return one;
    }
    if (TypeKind.of(one) == TypeKind.VOID) {
      return other;
    }
    if (!convertible(one, other)) {
      return null;
    }
    if (TypeKind.of(one) != TypeKind.NESTED) {
      return ofScalars.apply(one, other);
    }
    List<TypeInfo> types = new ArrayList<>(parts(one));
    List<Integer> origins = origins(other, one);
    for (int i = 0; i < types.size(); i++) {
      if (origins.get(i) != ABSENT) {
        TypeInfo part = common(types.get(i), parts(other).get(origins.get(i)), ofScalars);
        if (part == null) {
          return null;
        }
        types.set(i, part);
      }
    }
    if (one instanceof StructTypeInfo first && other instanceof StructTypeInfo second) {
      return commonStruct(first, second, types);
    }
    return one instanceof ListTypeInfo
        ? TypeInfoFactory.getListTypeInfo(types.get(0))
        : TypeInfoFactory.getMapTypeInfo(types.get(0), types.get(1));
  }

  private static @Nullable TypeInfo commonStruct(
      StructTypeInfo one, StructTypeInfo other, List<TypeInfo> typesOfOne) {
    if (!goByName(one, other)) {
      return isAnonymous(one) || isAnonymous(other)
          ? TypeInfoFactory.getStructTypeInfo(
              (isAnonymous(one) ? other : one).getAllStructFieldNames(), typesOfOne)
          : null;
    }
    List<String> names = new ArrayList<>(one.getAllStructFieldNames());
    List<TypeInfo> types = new ArrayList<>(typesOfOne);
    List<Integer> origins = origins(one, other);
    for (int i = 0; i < origins.size(); i++) {
      if (origins.get(i) == ABSENT) {
        names.add(other.getAllStructFieldNames().get(i));
        types.add(parts(other).get(i));
      }
    }
    return TypeInfoFactory.getStructTypeInfo(names, types);
  }

  private static <T> List<T> pairs(
      TypeInfo from, TypeInfo to, BiFunction<TypeInfo, TypeInfo, T> function) {
    List<Integer> origins = origins(from, to);
    return IntStream.range(0, origins.size())
        .filter(i -> origins.get(i) != ABSENT)
        .mapToObj(i -> function.apply(parts(from).get(origins.get(i)), parts(to).get(i)))
        .toList();
  }

  private static boolean goByName(TypeInfo one, TypeInfo other) {
    List<String> ones = names(one);
    List<String> others = names(other);
    if (ones.equals(others) || Collections.disjoint(ones, others)) {
      return false;
    }
    for (TypeInfo type : List.of(one, other)) {
      if (names(type).stream().distinct().count() < names(type).size()) {
        throw new UsageException(
            "Cannot match the fields of "
                + Printable.of(type.getTypeName())
                + " by name: it has one name twice. Rename one.");
      }
    }
    return true;
  }

  private static boolean isAnonymous(TypeInfo struct) {
    List<String> names = names(struct);
    return IntStream.range(0, names.size()).allMatch(i -> names.get(i).equals("col" + (i + 1)));
  }

  private static List<String> names(TypeInfo type) {
    return type instanceof StructTypeInfo struct
        ? struct.getAllStructFieldNames().stream()
            .map(name -> name.toLowerCase(Locale.ROOT))
            .toList()
        : List.of();
  }
}
