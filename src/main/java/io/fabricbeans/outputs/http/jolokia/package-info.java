/** {@code /jolokia/}: the MBeans in Jolokia's protocol, within limits on what one request reads. */
@NullMarked
package io.fabricbeans.outputs.http.jolokia;

import org.jspecify.annotations.NullMarked;
