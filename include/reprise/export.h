#ifndef REPRISE_EXPORT_H
#define REPRISE_EXPORT_H

/* Marks what the shared library exports; everything else in it is hidden. */
#define REPRISE_API __attribute__((visibility("default")))

#endif
