/** Users, roles and what each may do, for both HTTP and remote JMX. */
@NullMarked
package io.fabricbeans.access;

import org.jspecify.annotations.NullMarked;
