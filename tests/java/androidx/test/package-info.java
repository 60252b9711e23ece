/**
 * Robolectric reports each activity to AndroidX Test, which is not on Maven Central. These tests
 * never read those reports, so the classes under this package only take them and do nothing.
 */
package androidx.test;
