/** What the daemon serves over HTTP: Jolokia, checks and exports, behind the access policy. */
@NullMarked
package io.fabricbeans.http;

import org.jspecify.annotations.NullMarked;
