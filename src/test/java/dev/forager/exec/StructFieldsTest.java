package dev.forager.exec;

import static org.assertj.core.api.Assertions.assertThat;

import dev.forager.cli.Site;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Wherever two struct types meet, fields of one name pair up. */
class StructFieldsTest {
  @TempDir static Path folder;
  private static Site site;

  @BeforeAll
  static void createTable() {
    site = new Site(folder);
    site.file(
        "in/a",
        """
        {"ab":{"a":"1","b":"2"},"ba":{"a":"3","b":"4"},"same":{"a":"1","b":"2"},"ac":{"a":"5","c":"6"},"xy":{"x":"7","y":"8"}}
        """);
    site.run(
        """
        CREATE EXTERNAL TABLE src (ab struct<a:string,b:string>, ba struct<B:string,A:string>,
          same struct<b:string,a:string>, ac struct<a:string,c:string>, xy struct<x:string,y:string>)
        ROW FORMAT SERDE 'org.apache.hadoop.hive.serde2.JsonSerDe' LOCATION '@/in'\
        """);
  }

  /** Rows are split by semicolons here, cells by spaces, and quotes are left out. */
  @ParameterizedTest
  @CsvSource(
      delimiter = '#',
      commentCharacter = '§',
      quoteCharacter = '~',
      textBlock =
          """
          SELECT ab FROM src UNION ALL SELECT ba FROM src # {a:1,b:2};{a:3,b:4}
          SELECT ab FROM src UNION ALL SELECT ac FROM src # {a:1,b:2,c:null};{a:5,b:null,c:6}
          SELECT struct('9', '0') FROM src UNION ALL SELECT ab FROM src # {a:9,b:0};{a:1,b:2}
          SELECT map(1, array(ab)) FROM src UNION ALL SELECT map(2, array(ba)) FROM src # {1:[{a:1,b:2}]};{2:[{a:3,b:4}]}
          SELECT * FROM (VALUES (named_struct('a', 1, 'b', 2)), (named_struct('b', 3, 'a', 4))) t # {a:1,b:2};{a:4,b:3}
          SELECT if(ab.a = '0', ab, ba), coalesce(NULL, if(false, ab, NULL), ba).a, nvl(ab, ac) FROM src # {a:3,b:4} 3 {a:1,b:2,c:null}
          SELECT CASE WHEN ab.a = '0' THEN array(ab) ELSE array(ba) END FROM src # [{a:3,b:4}]
          SELECT CASE ab WHEN ba THEN ab WHEN same THEN ba END FROM src # {a:3,b:4}
          SELECT array(ab, ba), map('k', ab, 'l', ba)['l'] FROM src # [{a:1,b:2},{a:3,b:4}] {a:3,b:4}
          SELECT ab = same, ab <=> same, ab <> ba, ab IN (ba, same), nullif(ab, same) FROM src # true true true true NULL
          SELECT ab = named_struct('b', '1', 'a', '2'), ab IN (named_struct('b', '1', 'a', '2')) FROM src # false false
          SELECT array_contains(array(ab), same), array_union(array(ab), array(same)) FROM src # true [{a:1,b:2}]
          SELECT stack(2, ab, ba) FROM src # {a:1,b:2};{a:3,b:4}
          SELECT cast(ba AS struct<a:int>), cast(array(ac) AS array<struct<b:int,a:int>>), cast(NULL AS map<int,int>) FROM src # {a:3} [{b:null,a:5}] NULL
          """)
  void meetByNameInAQuery(String query, String rows) {
    assertThat(site.run(query).out().replace("\"", "").lines())
        .containsExactlyInAnyOrder(rows.replace(' ', '\t').split(";", -1));
  }

  @Test
  void goIntoATableByNameAtAnyDepthAndByPositionIfNoNameIsShared() {
    Site.Result result =
        site.run(
            """
            CREATE TABLE dst (swapped struct<a:int,b:int>, deep map<int,array<struct<s:struct<a:int,b:int>,n:int>>>,
              wider struct<c:int,b:int,a:int>, made struct<a:int,b:int>, unrelated struct<a:int,b:int>) STORED AS ORC;
            INSERT INTO dst SELECT ba, map(0, array(named_struct('n', 9, 's', ba))), ab, struct(1, 2),
              named_struct('x', xy.x, 'y', xy.y) FROM src;
            SELECT * FROM dst\
            """);
    assertThat(result.out().replace("\"", "").strip().split("\t", -1))
        .containsExactly(
            "{a:3,b:4}", "{0:[{s:{a:3,b:4},n:9}]}", "{c:null,b:2,a:1}", "{a:1,b:2}", "{a:7,b:8}");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "SELECT array(xy) FROM src",
        "SELECT array(s.n) FROM (SELECT named_struct('n', xy) AS s FROM src WHERE ab.a = '1') q",
        "SELECT array(if(ab.a = '1', map(1, xy)[1], NULL)) FROM src",
        "SELECT array(e) FROM src LATERAL VIEW explode(array(xy)) v AS e",
        "SELECT array(xy) FROM (SELECT '1' AS k) one JOIN src ON k = ab.a",
        "SELECT array(struct('0', '0')) UNION ALL SELECT array(xy) FROM src"
      })
  void aStructFromJsonDoesNotGoInByPosition(String query) {
    site.run("CREATE TABLE IF NOT EXISTS other (l array<struct<a:string,b:string>>) STORED AS ORC");
    assertThat(site.expect(2, "INSERT INTO other " + query).err())
        .contains("column l", "JSON keys x, y", "CAST(... AS array<struct<a:string,b:string>>)");
  }

  @Test
  void aCastOrAnotherFormatPutsAStructInByPosition() {
    String script =
        """
        CREATE TABLE placed (s struct<a:string,b:string>) STORED AS ORC;
        CREATE TABLE copied STORED AS ORC AS SELECT xy FROM src;
        INSERT INTO placed SELECT CAST(xy AS struct<a:string,b:string>) FROM src;
        INSERT INTO placed SELECT xy FROM copied;
        SELECT s.a, s.b FROM placed\
        """;
    assertThat(site.run(script).rows()).containsExactly("7\t8", "7\t8");
  }

  @Test
  void aFieldThatTheTableLacksIsDroppedOnlyByACast() {
    site.run("CREATE TABLE narrow (l array<struct<a:string,b:string>>) STORED AS ORC");
    assertThat(site.expect(2, "INSERT INTO narrow SELECT array(ac) FROM src").err())
        .contains("column l", "has no field c", "CAST(... AS array<struct<a:string,b:string>>)");
    String cast =
        "INSERT INTO narrow SELECT CAST(array(ac) AS array<struct<a:string,b:string>>) FROM src;";
    assertThat(site.run(cast + "SELECT * FROM narrow").rows())
        .containsExactly("[{\"a\":\"5\",\"b\":null}]");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '#',
      commentCharacter = '§',
      quoteCharacter = '~',
      textBlock =
          """
          SELECT ab FROM src UNION ALL SELECT xy FROM src # Cast one of them
          SELECT if(ab.a = '0', ab, xy) FROM src # Cannot compute
          SELECT ab < same FROM src # Cannot compute
          SELECT cast('a' AS array<string>) # Cannot convert
          SELECT cast(named_struct('a', 1, 'A', 2) AS struct<b:int,a:int>) # one name twice
          """)
  void whatCannotBePairedIsRefused(String query, String message) {
    assertThat(site.expect(2, query).err()).contains(message);
  }
}
