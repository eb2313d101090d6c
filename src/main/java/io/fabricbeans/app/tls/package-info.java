/** Certificates, keys and logins from files. */
@NullMarked
package io.fabricbeans.app.tls;

import org.jspecify.annotations.NullMarked;
