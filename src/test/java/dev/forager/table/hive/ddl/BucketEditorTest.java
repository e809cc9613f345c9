package dev.forager.table.hive.ddl;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.forager.catalog.Tables;
import java.io.IOException;
import java.util.List;
import org.apache.hadoop.hive.metastore.api.StorageDescriptor;
import org.junit.jupiter.api.Test;

class BucketEditorTest extends WarehouseTestBase {
  private static final String CREATE =
      "CREATE TABLE t (a int, b string) PARTITIONED BY (p int) CLUSTERED BY (a) SORTED BY (b DESC, a) INTO 4 BUCKETS";

  @Test
  void storesWhatHiveWould() {
    run(CREATE + "; CREATE TABLE copy LIKE t");

    for (String name : List.of("t", "copy")) {
      assertThat(run("DESCRIBE FORMATTED " + name))
          .map(line -> line.replaceAll("\\s+", " ").strip())
          .contains(
              "Num Buckets: 4",
              "Bucket Columns: [a]",
              "bucketing_version 2",
              "Sort Columns: [Order(col:b, order:0), Order(col:a, order:1)]");
    }
    assertThatThrownBy(() -> run("ALTER TABLE t CLUSTERED BY (p) INTO 2 BUCKETS"))
        .hasMessageContaining("no partition key");
  }

  @Test
  void claimsNothingOfFilesThatAreThere() throws IOException {
    run(
        CREATE
            + "; ALTER TABLE t ADD PARTITION (p=1); ALTER TABLE t CLUSTERED BY (a) SORTED BY (b, a) INTO 8 BUCKETS");
    write(folderOf("t").resolve("p=1/000000_0"));

    assertThatThrownBy(() -> run("ALTER TABLE t CLUSTERED BY (a) INTO 4 BUCKETS"))
        .hasMessageContaining("miss rows");
    run("ALTER TABLE t CLUSTERED BY (a) SORTED BY (b) INTO 8 BUCKETS; ALTER TABLE t NOT SORTED");
    assertThat(Tables.partitions(stored, session.table("t")).getFirst().getSd())
        .returns(8, StorageDescriptor::getNumBuckets)
        .returns(0, StorageDescriptor::getSortColsSize);
    run("ALTER TABLE t NOT CLUSTERED");
    assertThat(session.table("t").getSd())
        .returns(-1, StorageDescriptor::getNumBuckets)
        .returns(0, StorageDescriptor::getBucketColsSize);
  }
}
