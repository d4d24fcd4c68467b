package dev.ballast.contract.manual;

import dev.ballast.mesh.distributed.DistributedMesh;
import dev.ballast.transport.Communicator;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;

/** An application that has read the manual's plate. */
public abstract class Solver extends Application {
  protected final DistributedMesh mesh;

  /** Collective. */
  protected Solver(Communicator comm) throws IOException {
    super(comm);
    mesh = DistributedMesh.builder(comm).read(Path.of("plate.msh"));
  }

  protected void compute(DistributedMesh on) {
    out.println(Arrays.stream(on.cells().centroids()).sum());
  }
}
