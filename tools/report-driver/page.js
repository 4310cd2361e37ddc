// Expressions that read the state of an open report, for Browser.read.
"use strict";

module.exports = {
    DATA: 'JSON.parse($("#data").text)',
    SHARE: '$("#scrubber").valueAsNumber / $("#scrubber").max',
    PICTURE: '$("#marks").toDataURL()',
    VIEW: '$("#ground").getAttribute("viewBox")',
    FOLLOWED: '$("#follow").value',
};
