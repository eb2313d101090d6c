/**
 * What a job scheduler needs to know: which hosts are fit, and how they hang together. Internal.
 */
@NullMarked
package io.fabricbeans.queries.slurm;

import org.jspecify.annotations.NullMarked;
