package dev.forager.format.json;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;

class JsonTokensTest {
  private static final String[] PIECES = {
    "{", "}", "[", "]", ",", ":", "\"", "\\", " ", "1", "-", ".", "e", "中", "\\u00e9", "\\n", "null"
  };

  /** One instance reads good and broken lines in turn; plain Jackson gets a new parser for each. */
  @Test
  void givesTheTokensOfPlainJackson() {
    Random random = new Random(4);
    JsonTokens tokens = JsonTokens.create();
    JsonFactory plain = new JsonFactory();
    String sample =
        "{\"k\\t1\" : [-12.5e3,0, true,null],\"中\":{\"s\":\"a\\\\\\\"b\\u4e2d\",\"\":\"\"},\"n\":77}";
    int good = 0;
    for (int i = 0; i < 10_000; i++) {
      StringBuilder line = new StringBuilder(sample);
      for (int edits = random.nextInt(3); edits > 0; edits--) {
        int at = random.nextInt(1, line.length());
        line.replace(at, at + random.nextInt(2), PIECES[random.nextInt(PIECES.length)]);
      }
      List<String> expected;
      try (JsonParser parser = plain.createParser(line.toString().getBytes(UTF_8))) {
        expected = texts(parser);
        good++;
      } catch (IOException e) {
        expected = List.of();
      }
      byte[] bytes = ("[" + line + "\"}").getBytes(UTF_8);
      tokens.begin(bytes, 1, bytes.length - 2);
      List<String> actual;
      try {
        actual = texts(tokens);
      } catch (IOException e) {
        actual = List.of();
      }
      assertThat(actual).as("%s", line).isEqualTo(expected);
    }
    assertThat(good).isBetween(2000, 8000);
  }

  private static List<String> texts(JsonParser parser) throws IOException {
    List<String> texts = new ArrayList<>();
    do {
      texts.add(parser.nextToken() + " " + text(parser));
    } while (!parser.getParsingContext().inRoot());
    return texts;
  }

  private static String text(JsonParser parser) throws IOException {
    if (parser instanceof JsonTokens tokens) {
      tokens.readText();
      return new String(
          tokens.textBytes(), tokens.textStart(), tokens.textEnd() - tokens.textStart(), UTF_8);
    }
    return parser.getText();
  }
}
