/** What a job reads, writes and tells the user. */
@NullMarked
package dev.ballast.cli.io;

import org.jspecify.annotations.NullMarked;
