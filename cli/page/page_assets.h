// The files of cli/page/web/, which cli/page/page.mk turns into C.
#ifndef CLI_PAGE_PAGE_ASSETS_H
#define CLI_PAGE_PAGE_ASSETS_H

// Each is UTF-8, and ends with a NUL.
extern const unsigned char page_body[], page_style[], page_script[];

#endif
