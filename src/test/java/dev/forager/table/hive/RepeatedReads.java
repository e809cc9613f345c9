package dev.forager.table.hive;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.thrift.TBase;

/**
 * Gives the real metastore's last answer again until something changes it. Tests that stop a commit
 * at each call would otherwise spend most of their time in Derby, reading the same rows. It is
 * right only while every change passes through it.
 */
final class RepeatedReads implements DiskCalls {
  private final Map<String, Object> answers = new HashMap<>();

  @Override
  public synchronized Object around(Call call) throws Throwable {
    if (call.changesSomething()) {
      boolean leavesTables = call.name().contains("Partition");
      answers.keySet().removeIf(question -> !(leavesTables && question.startsWith("table[")));
      return call.real().run();
    }
    if (!answers.containsKey(call.toString())) {
      answers.put(call.toString(), call.real().run());
    }
    return copy(answers.get(call.toString()));
  }

  private static Object copy(Object answer) {
    if (answer instanceof Optional<?> found) {
      return found.map(RepeatedReads::copy);
    } else if (answer instanceof List<?> list) {
      return list.stream().map(RepeatedReads::copy).toList();
    }
    return answer instanceof TBase<?, ?> record ? record.deepCopy() : answer;
  }
}
