package dev.reprise.example;

import java.util.function.BiConsumer;

/** What a shop needs of a billing library. Each method names its counterpart in Google Play's. */
public interface Billing {
  /** As launchBillingFlow. Once it is paid for, the product and its token go to {@code paid}. */
  void buy(String product, BiConsumer<String, String> paid);

  /** As queryPurchasesAsync: each purchase that is paid for and not yet consumed. */
  void forEachUnconsumed(BiConsumer<String, String> paid);

  /** As consumeAsync, after which the store forgets the purchase. */
  void consume(String token);
}
