package dev.ballast.transport;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.ballast.transport.engine.Transfer;
import dev.ballast.transport.engine.Transport;
import dev.ballast.transport.threads.ThreadJob;
import java.lang.reflect.Proxy;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;

class AllToAllTest {
  @Test
  void postsInBlocksAndSkipsEmptyMessages() {
    List<String> posts = new ArrayList<>();
    ThreadJob.run(
        5,
        transport -> transport.rank() == 1 ? recording(transport, posts) : transport,
        comm -> {
          Region[] sends = new Region[5];
          Region[] receives = new Region[5];
          Arrays.setAll(sends, peer -> message(comm.rank(), peer));
          Arrays.setAll(receives, peer -> message(peer, comm.rank()));
          comm.allToAll(sends, receives, 2);
        });
    assertThat(String.join(" ", posts)).isEqualTo("<1 <2 >1 >0 <4 >4 >3 <0 >2");
  }

  private static Region message(int source, int destination) {
    return Region.of(new int[source == 3 && destination == 1 ? 0 : 1]);
  }

  private static Transport recording(Transport transport, List<String> posts) {
    return (Transport)
        Proxy.newProxyInstance(
            Transport.class.getClassLoader(),
            new Class<?>[] {Transport.class},
            (proxy, method, arguments) -> {
              if (method.getName().equals("post") && arguments[0] instanceof Transfer transfer) {
                posts.add((transfer.sending() ? ">" : "<") + transfer.peer());
              }
              return method.invoke(transport, arguments);
            });
  }

  @Test
  void refusesToReceiveOverWhatItSends() {
    Region both = Region.of(new int[2]);
    assertThatThrownBy(() -> Ranks.run(2, comm -> comm.allToAll(both, both)))
        .hasMessageContaining("a send and a receive overlap");
  }
}
