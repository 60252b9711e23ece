/**
 * 3D views for apps ({@link dev.reprise.RepriseView}), and what only Java can tell a native game
 * ({@link dev.reprise.RepriseActivity}). Nothing is null unless it is marked so.
 */
@NullMarked
package dev.reprise;

import org.jspecify.annotations.NullMarked;
