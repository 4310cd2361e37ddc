// The files of cli/page/web/, which web/web.mk turns into C.
#ifndef OUTPUT_REPORT_PAGE_ASSETS_H
#define OUTPUT_REPORT_PAGE_ASSETS_H

// Each is UTF-8, and ends with a NUL.
extern const unsigned char page_body[], page_style[], page_script[];

#endif
