/** Lets all ranks use a shared file system together: every step succeeds or fails on all. */
@NullMarked
package dev.ballast.mesh.files;

import org.jspecify.annotations.NullMarked;
