/** Ranks on MPJ Express. */
@SuppressWarnings("requires-transitive-automatic") // MPJ Express has no module of its own.
module dev.ballast.transport.mpj {
  requires transitive dev.ballast.transport;
  requires transitive mpj;

  exports dev.ballast.transport.mpj;

  // Ranks.launch loads the starter, which is not public, by name.
  opens dev.ballast.transport.mpj to
      dev.ballast.transport;
}
