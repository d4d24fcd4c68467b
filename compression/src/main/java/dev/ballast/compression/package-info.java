/**
 * Reads VTK files that are compressed by LZ4 or LZMA. It has no API: it is enough that it is there.
 */
@NullMarked
package dev.ballast.compression;

import org.jspecify.annotations.NullMarked;
