package dev.reprise.example;

import dev.reprise.GameLink;
import dev.reprise.RepriseActivity;

/** A game's activity with a shop. The store keeps each purchase until the game has saved it. */
public abstract class StoreActivity extends RepriseActivity {
  protected abstract Billing billing();

  @Override
  protected void onResume() {
    super.onResume();
    billing().forEachUnconsumed(StoreActivity::onPurchased);
  }

  @Override
  protected void onGameMessage(String message) {
    String[] words = message.split(" ", 3);
    if (words[0].equals("buy")) billing().buy(words[1], StoreActivity::onPurchased);
    if (words[0].equals("granted")) billing().consume(words[2]);
  }

  /** The billing library may answer on any thread, and after this activity has gone. */
  private static void onPurchased(String product, String token) {
    GameLink.sendMessage("purchased " + product + " " + token);
  }
}
