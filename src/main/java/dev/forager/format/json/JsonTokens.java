package dev.forager.format.json;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonFactoryBuilder;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.core.io.ContentReference;
import com.fasterxml.jackson.core.io.IOContext;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import com.fasterxml.jackson.core.json.UTF8StreamJsonParser;
import com.fasterxml.jackson.core.sym.ByteQuadsCanonicalizer;
import dev.forager.bytes.Buffer;
import dev.forager.bytes.ByteSearch;
import dev.forager.format.Fault;
import dev.forager.format.FieldParser;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/**
 * Jackson's UTF-8 parser, with two things that its public API lacks: it is pointed at line after
 * line, where Jackson would make a parser for each; and it gives a token's text as bytes of the
 * line, where Jackson would decode it to chars. Both work through the parser's protected fields.
 */
final class JsonTokens extends UTF8StreamJsonParser {
  /** The deepest nesting of objects and arrays in a line. */
  static final int MAX_DEPTH = 500;

  private static final byte QUOTE = '"';
  private static final byte BACKSLASH = '\\';

  private final Buffer decoded = new Buffer();
  private boolean textIsDecoded;
  private int textStart;
  private int textEnd;

  // The constructor that replaces this one is missing from the older Jackson that Spark supplies.
  @SuppressWarnings("deprecation")
  private JsonTokens(IOContext context, int features, ByteQuadsCanonicalizer names) {
    super(context, features, null, null, names, new byte[0], 0, 0, false);
  }

  static JsonTokens create() {
    return new Factory().tokens();
  }

  /** Starts over on this text, whatever state the last one was left in. */
  void begin(byte[] bytes, int start, int end) {
    while (!_parsingContext.inRoot()) {
      _parsingContext = _parsingContext.getParent();
    }
    _currToken = null;
    _tokenIncomplete = false;
    _inputBuffer = bytes;
    _inputPtr = start;
    _inputEnd = end;
  }

  byte[] line() {
    return _inputBuffer;
  }

  /** The index of the first byte that has not been read. */
  int position() {
    return _inputPtr;
  }

  /** Passes white space, and gives the next byte without taking it; -1 at the end. */
  int peek() {
    for (; _inputPtr < _inputEnd; _inputPtr++) {
      int next = _inputBuffer[_inputPtr] & 0xFF;
      if (next != ' ' && next != '\t' && next != '\r' && next != '\n') {
        return next;
      }
    }
    return -1;
  }

  /** Where the value that the last token began starts in the line. */
  int valueStart() throws IOException {
    return _inputPtr - (_tokenIncomplete ? 1 : getTextLength());
  }

  /** Passes the rest of the value that the last token began. */
  void skipValue() throws IOException {
    if (_tokenIncomplete) {
      _skipString();
    } else {
      skipChildren();
    }
  }

  /** Finds the text of the last token, which is a key or a scalar. Call it once a token. */
  void readText() throws IOException {
    if (_currToken == JsonToken.VALUE_STRING) {
      _tokenIncomplete = false;
      readString();
    } else if (_currToken == JsonToken.FIELD_NAME) {
      int afterKey = _inputPtr;
      _inputPtr = _nameStartOffset;
      readString();
      _inputPtr = afterKey;
    } else {
      textIsDecoded = false;
      textStart = valueStart();
      textEnd = _inputPtr;
    }
  }

  /** The line, or for a string with escapes a buffer that the next such string overwrites. */
  byte[] textBytes() {
    return textIsDecoded ? decoded.array() : _inputBuffer;
  }

  int textStart() {
    return textStart;
  }

  int textEnd() {
    return textEnd;
  }

  @Nullable Fault parseText(FieldParser parser, int row) {
    return textIsDecoded
        ? parser.parseCopy(decoded.array(), 0, decoded.length(), row)
        : parser.parse(_inputBuffer, textStart, textEnd, row);
  }

  /** Unlike Jackson's own, this leaves the charset of an unread string unchecked. */
  @Override
  protected void _skipString() throws IOException {
    _tokenIncomplete = false;
    while (passRun() == BACKSLASH) {
      _decodeEscaped();
    }
  }

  private void readString() throws IOException {
    textStart = _inputPtr;
    textIsDecoded = passRun() == BACKSLASH;
    textEnd = _inputPtr - 1;
    if (textIsDecoded) {
      decodeString();
    }
  }

  private void decodeString() throws IOException {
    decoded.clear();
    decoded.writeRange(_inputBuffer, textStart, textEnd);
    byte stop;
    do {
      decoded.writeCodePoint(escapedCodePoint());
      int from = _inputPtr;
      stop = passRun();
      decoded.writeRange(_inputBuffer, from, _inputPtr - 1);
    } while (stop == BACKSLASH);
    textStart = 0;
    textEnd = decoded.length();
  }

  private int escapedCodePoint() throws IOException {
    char first = _decodeEscaped();
    if (!Character.isSurrogate(first)) {
      return first;
    }
    if (_inputPtr < _inputEnd && _inputBuffer[_inputPtr] == BACKSLASH) {
      _inputPtr++;
      char second = _decodeEscaped();
      if (Character.isSurrogatePair(first, second)) {
        return Character.toCodePoint(first, second);
      }
    }
    throw _constructError("Half of a surrogate pair");
  }

  /** Moves past the next quote or backslash, and tells which it was. */
  private byte passRun() throws IOException {
    int at = ByteSearch.indexOf(_inputBuffer, _inputPtr, _inputEnd, QUOTE, BACKSLASH);
    if (at < 0) {
      _inputPtr = _inputEnd;
      throw _constructError("A string is never closed");
    }
    _inputPtr = at + 1;
    return _inputBuffer[at];
  }

  /** Only a factory can make a parser's context and its table of keys. */
  private static final class Factory extends JsonFactory {
    private static final long serialVersionUID = 1L;

    Factory() {
      super(
          new JsonFactoryBuilder()
              .disable(JsonFactory.Feature.INTERN_FIELD_NAMES)
              .disable(JsonFactory.Feature.FAIL_ON_SYMBOL_HASH_OVERFLOW)
              .enable(JsonReadFeature.ALLOW_UNESCAPED_CONTROL_CHARS)
              .streamReadConstraints(
                  StreamReadConstraints.builder().maxNestingDepth(MAX_DEPTH).build()));
    }

    JsonTokens tokens() {
      return new JsonTokens(
          _createContext(ContentReference.unknown(), false),
          _parserFeatures,
          _byteSymbolCanonicalizer.makeChild(_factoryFeatures));
    }
  }
}
