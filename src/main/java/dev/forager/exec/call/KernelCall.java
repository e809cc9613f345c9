package dev.forager.exec.call;

import dev.forager.exec.kernel.Constant;
import dev.forager.exec.kernel.Kernel;
import java.util.ArrayList;
import java.util.List;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfo;
import org.apache.hadoop.io.IntWritable;
import org.apache.hadoop.io.Text;
import org.jspecify.annotations.Nullable;

/** A call whose types are checked. The name is in lower case. */
public record KernelCall(String name, List<Kernel> arguments, TypeInfo type) {
  public KernelCall {
    arguments = List.copyOf(arguments);
  }

  public int size() {
    return arguments.size();
  }

  public Kernel argument(int index) {
    return arguments.get(index);
  }

  public TypeInfo type(int index) {
    return argument(index).type();
  }

  public TypeKind kind(int index) {
    return TypeKind.of(type(index));
  }

  public boolean has(TypeKind kind) {
    return kinds().contains(kind);
  }

  public KernelCall with(int index, Kernel argument) {
    List<Kernel> changed = new ArrayList<>(arguments);
    changed.set(index, argument);
    return new KernelCall(name, changed, type);
  }

  /** Whether the arguments are exactly of these kinds. */
  public boolean takes(TypeKind... kinds) {
    return kinds().equals(List.of(kinds));
  }

  public boolean takesOnly(TypeKind... kinds) {
    return List.of(kinds).containsAll(kinds());
  }

  /** An argument that is there, and is a constant string; otherwise null. */
  public @Nullable String text(int index) {
    return constant(index) instanceof Text text ? text.toString() : null;
  }

  /** An argument that is there, and is a constant int; otherwise null. */
  public @Nullable Integer number(int index) {
    return constant(index) instanceof IntWritable number ? number.get() : null;
  }

  private @Nullable Object constant(int index) {
    return index < size() && argument(index) instanceof Constant constant ? constant.value() : null;
  }

  private List<TypeKind> kinds() {
    return arguments.stream().map(argument -> TypeKind.of(argument.type())).toList();
  }
}
