/** Brings each part into one piece, as far as the graph and the balance allow. */
@NullMarked
package dev.ballast.loadbalance.edgecut.connection;

import org.jspecify.annotations.NullMarked;
