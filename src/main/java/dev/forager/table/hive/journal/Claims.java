package dev.forager.table.hive.journal;

import dev.forager.storage.Storage;
import dev.forager.storage.disk.Disk;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.hadoop.fs.Path;

/** Where some {@link Claim}s really lead, so that no link or spelling hides whose a file is. */
public final class Claims {
  private final Disk disk;
  private final Map<Path, List<Claim>> places = new HashMap<>();

  public Claims(Disk disk) {
    this.disk = disk;
  }

  /** Claims the path, and each link on the way to it. */
  public void add(Claim claim, Path path) throws IOException {
    for (Path stop : disk.route(path)) {
      places.computeIfAbsent(stop, key -> new ArrayList<>()).add(claim);
    }
  }

  /** Also claims what the links below the path lead to, since a reader follows them. */
  public void addAllRead(Claim claim, Path path) throws IOException {
    Path real = real(disk, path);
    boolean walked = places.containsKey(real);
    add(claim, path);
    if (!walked) {
      for (Path link : disk.links(real)) {
        addAllRead(claim, link);
      }
    }
  }

  /** A claim whose reader would read the file, which is given by its real path. */
  public Optional<Claim> reader(Path file) {
    for (Path path = file; path != null; path = path.getParent()) {
      if (places.containsKey(path)) {
        return at(path).findFirst();
      }
      if (Storage.isHidden(path.getName())) {
        break;
      }
    }
    return Optional.empty();
  }

  /** The claims on the file, and on the folders between it and one that holds it. */
  public Stream<Claim> between(Path file, Path folder) {
    return Stream.iterate(file, path -> !path.equals(folder), Path::getParent).flatMap(this::at);
  }

  public Stream<Claim> at(Path place) {
    return places.getOrDefault(place, List.of()).stream();
  }

  public Stream<Claim> below(Path folder) {
    return places.keySet().stream()
        .filter(place -> !place.equals(folder) && TableFolder.isWithin(place, folder))
        .sorted()
        .flatMap(this::at);
  }

  public static Path real(Disk disk, Path path) throws IOException {
    List<Path> stops = disk.route(path);
    return stops.get(stops.size() - 1);
  }
}
