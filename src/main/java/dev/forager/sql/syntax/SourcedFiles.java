package dev.forager.sql.syntax;

import dev.forager.error.Printable;
import dev.forager.error.UsageException;
import dev.forager.sql.syntax.ScriptSplitter.Piece;
import dev.forager.sql.syntax.ScriptSplitter.Pieces;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.StandardCharsets;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/** Reads the files that one script names with {@code SOURCE}, and keeps them within limits. */
final class SourcedFiles {
  static final int MAX_DEPTH = 16;

  /** Files that each read the next one twice double the script at each level, however short. */
  private static final int MAX_FILES = 10_000;

  private int depth;
  private int count;
  private int bytes;

  /** Gives the file's statements to {@code reader}, which may come here again. */
  <T> T within(String path, Function<Pieces, T> reader) {
    if (depth == MAX_DEPTH) {
      throw new UsageException(
          "Cannot source %s: files may nest at most %s deep. Check that none sources itself."
              .formatted(Printable.of(path), MAX_DEPTH));
    }
    Pieces pieces = ScriptSplitter.split(text(path), path);
    depth++;
    try {
      return reader.apply(pieces);
    } finally {
      depth--;
    }
  }

  /** With its pieces in the place of each file that can be read without the script's arguments. */
  Pieces inlined(Pieces script) {
    List<Piece> statements = new ArrayList<>();
    List<Piece> comments = new ArrayList<>();
    for (Piece piece : script.statements()) {
      Pieces inner =
          Commands.sourcedPath(piece)
              .map(Piece::text)
              .filter(path -> !path.contains("${"))
              .flatMap(this::tryInlining)
              .orElseGet(() -> new Pieces(List.of(piece), List.of()));
      statements.addAll(inner.statements());
      comments.addAll(inner.comments());
    }
    comments.addAll(script.comments());
    return new Pieces(statements, comments);
  }

  private Optional<Pieces> tryInlining(String path) {
    try {
      return Optional.of(within(path, this::inlined));
    } catch (UsageException reportedWhenItsStatementIsRead) {
      return Optional.empty();
    }
  }

  private String text(String path) {
    String reason;
    if (++count > MAX_FILES || bytes > Script.MAX_LENGTH) {
      throw tooLong(path);
    }
    try (InputStream in = Files.newInputStream(Path.of(path.replaceFirst("^file:(//)?", "")))) {
      byte[] content = in.readNBytes(Script.MAX_LENGTH - bytes + 1);
      bytes += content.length;
      if (bytes > Script.MAX_LENGTH) {
        throw tooLong(path);
      }
      return StandardCharsets.UTF_8.newDecoder().decode(ByteBuffer.wrap(content)).toString();
    } catch (NoSuchFileException e) {
      reason =
          "there is no such local file. A relative path starts from "
              + Path.of("").toAbsolutePath();
    } catch (AccessDeniedException e) {
      reason = "this user may not read it";
    } catch (CharacterCodingException e) {
      reason = "it is not in UTF-8. Convert it with iconv";
    } catch (IOException | InvalidPathException e) {
      reason = String.valueOf(e.getMessage());
    }
    throw new UsageException(Printable.of("Cannot source %s: %s.".formatted(path, reason)));
  }

  private static UsageException tooLong(String path) {
    return new UsageException(
        "Cannot source %s: a script may read at most %s files, and 4 MiB in all. Split it into jobs."
            .formatted(Printable.of(path), MAX_FILES));
  }
}
