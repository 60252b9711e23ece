package dev.reprise.test;

import static org.junit.Assert.assertEquals;

import dev.reprise.GameLink;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.util.ArrayList;
import java.util.List;
import org.junit.Test;

/** The shop of examples/purchase. */
public class PurchaseTest extends GameTest {
  private static final int DIED = 9;

  /** Dies with one purchase saved but not consumed, and one that the game has yet to hear of. */
  public static class FirstProcess extends GameTest {
    @Test
    public void buysTwiceAndDies() {
      launch();
      activity.get().store.reachable = false;
      GameLink.sendMessage("shop");
      heard.take("granted gems 💎1");
      activity.pause().stop();
      activity.get().onGameMessage("buy gems");
      Runtime.getRuntime().halt(DIED);
    }
  }

  private static int runInAnotherJvm(Class<?> test) throws IOException, InterruptedException {
    List<String> command = new ArrayList<>(List.of("java"));
    command.addAll(ManagementFactory.getRuntimeMXBean().getInputArguments());
    command.addAll(List.of("-cp", System.getProperty("java.class.path")));
    command.addAll(List.of("org.junit.runner.JUnitCore", test.getName()));
    return new ProcessBuilder(command).inheritIO().start().waitFor();
  }

  @Test
  public void eachPurchaseIsGrantedOnceAcrossTheDeathOfTheProcess() throws Exception {
    int status = runInAnotherJvm(FirstProcess.class);
    FakeStore store = new FakeStore();
    int waiting = store.unconsumed().size();
    launch();
    assertEquals(DIED, status);
    assertEquals(2, waiting);

    await("the store to forget both", () -> store.unconsumed().isEmpty());
    GameLink.sendMessage("owned?");
    assertEquals("owns gems 💎1\ngems 💎2\n", heard.take("owns"));
  }
}
