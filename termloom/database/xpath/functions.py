"""The functions that a query may call: those of XPath 3.1 that see nothing but their arguments and the clock.

An engine's own guard is not enough: a read-only BaseX user can still fetch URLs and read the environment,
and a locked Saxon reads files through `transform`.
"""

from typing import Final

from termloom.limits import QUERY_LENGTH

# By the fewest and the most arguments. `serialize` takes no options, because they can name files.
_BY_ARITY = {
    (0, 0): """true false position last current-date current-dateTime current-time implicit-timezone
        default-collation default-language math:pi""",
    (0, 1): """string data number name local-name namespace-uri node-name nilled root path has-children
        string-length normalize-space generate-id random-number-generator""",
    (1, 1): """count avg empty exists head tail reverse unordered boolean not zero-or-one one-or-more
        exactly-one abs ceiling floor upper-case lower-case codepoints-to-string string-to-codepoints
        encode-for-uri iri-to-uri escape-html-uri innermost outermost serialize parse-ietf-date
        function-name function-arity in-scope-prefixes prefix-from-QName local-name-from-QName
        namespace-uri-from-QName years-from-duration months-from-duration days-from-duration
        hours-from-duration minutes-from-duration seconds-from-duration year-from-dateTime
        month-from-dateTime day-from-dateTime hours-from-dateTime minutes-from-dateTime
        seconds-from-dateTime timezone-from-dateTime year-from-date month-from-date day-from-date
        timezone-from-date hours-from-time minutes-from-time seconds-from-time timezone-from-time
        math:exp math:exp10 math:log math:log10 math:sqrt math:sin math:cos math:tan math:asin math:acos
        math:atan map:size map:keys array:size array:head array:tail array:reverse array:join array:flatten
        xs:string xs:boolean xs:decimal xs:float xs:double xs:integer xs:long xs:int xs:short xs:byte
        xs:nonNegativeInteger xs:positiveInteger xs:nonPositiveInteger xs:negativeInteger xs:unsignedLong
        xs:unsignedInt xs:unsignedShort xs:unsignedByte xs:numeric xs:duration xs:yearMonthDuration
        xs:dayTimeDuration xs:dateTime xs:dateTimeStamp xs:time xs:date xs:gYearMonth xs:gYear xs:gMonthDay
        xs:gDay xs:gMonth xs:hexBinary xs:base64Binary xs:anyURI xs:QName xs:normalizedString xs:token
        xs:language xs:NMTOKEN xs:NMTOKENS xs:Name xs:NCName xs:ID xs:IDREF xs:IDREFS xs:ENTITY xs:ENTITIES
        xs:untypedAtomic""",
    (1, 2): """sum min max distinct-values string-join round round-half-to-even normalize-unicode lang id
        element-with-id idref collation-key parse-json json-to-xml xml-to-json adjust-dateTime-to-timezone
        adjust-date-to-timezone adjust-time-to-timezone map:merge""",
    (1, 3): "tokenize sort array:sort",
    (0, 3): "error",
    (2, 2): """remove codepoint-equal for-each filter apply dateTime QName resolve-QName resolve-uri
        namespace-uri-for-prefix math:pow math:atan2 map:contains map:get map:find map:entry map:remove
        map:for-each array:get array:append array:remove array:for-each array:filter""",
    (2, 3): """contains starts-with ends-with contains-token substring substring-before substring-after
        compare matches analyze-string index-of subsequence deep-equal format-integer format-number
        array:subarray""",
    (2, 5): "format-date format-time format-dateTime",
    (2, QUERY_LENGTH.default): "concat",
    (3, 3): """translate insert-before fold-left fold-right for-each-pair map:put array:put
        array:insert-before array:fold-left array:fold-right array:for-each-pair""",
    (3, 4): "replace",
}
ALLOWED: Final = {
    name: range(fewest, most + 1) for (fewest, most), names in _BY_ARITY.items() for name in names.split()
}

# The rest of XPath 3.1, listed only so that a refusal can say why.
_OUTWARD = """doc doc-available collection uri-collection unparsed-text unparsed-text-lines
    unparsed-text-available json-doc parse-xml parse-xml-fragment environment-variable
    available-environment-variables transform load-xquery-module function-lookup trace base-uri
    static-base-uri document-uri"""
REFUSED: Final = frozenset(_OUTWARD.split())
