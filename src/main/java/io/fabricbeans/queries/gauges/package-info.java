/** Each gauge, declared once for the MBeans, the metrics and the status page. Internal. */
@NullMarked
package io.fabricbeans.queries.gauges;

import org.jspecify.annotations.NullMarked;
