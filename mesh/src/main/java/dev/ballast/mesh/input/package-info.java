/**
 * What all readers share: scanning a file, and getting its values to the ranks without any holding
 * more than its share.
 */
@NullMarked
package dev.ballast.mesh.input;

import org.jspecify.annotations.NullMarked;
