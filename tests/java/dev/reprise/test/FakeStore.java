package dev.reprise.test;

import dev.reprise.example.Billing;
import java.io.File;
import java.util.List;
import java.util.function.BiConsumer;

/** A store of gems that keeps each purchase as an empty folder, and so outlives the process. */
final class FakeStore implements Billing {
  private static final File FOLDER = new File(System.getProperty("java.io.tmpdir"), "store");

  boolean reachable = true;
  private int sold;

  @Override
  public void buy(String product, BiConsumer<String, String> paid) {
    String token = "💎" + ++sold;
    if (!new File(FOLDER, Integer.toString(sold)).mkdirs()) throw new AssertionError(token);
    paid.accept(product, token);
  }

  @Override
  public void forEachUnconsumed(BiConsumer<String, String> paid) {
    for (String number : unconsumed()) paid.accept("gems", "💎" + number);
  }

  @Override
  public void consume(String token) {
    if (reachable) new File(FOLDER, token.replace("💎", "")).delete();
  }

  List<String> unconsumed() {
    return FOLDER.exists() ? List.of(FOLDER.list()) : List.of();
  }
}
