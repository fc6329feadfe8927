package charset

import (
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/japanese"
	"golang.org/x/text/encoding/korean"
	"golang.org/x/text/encoding/simplifiedchinese"
	"golang.org/x/text/encoding/traditionalchinese"

	"github.com/pyc/pyc/internal/lazy"
)

// A correction lists the characters that x/text, which follows the WHATWG,
// decodes differently from Python: each of from becomes the same one of to.
type correction struct{ from, to string }

var (
	jisSigns  = correction{"～∥－￠￡￢", "〜‖−¢£¬"}
	gbSigns   = correction{"·—", "・―"}
	big5Signs = correction{"‧﹑¯～⊕⊙∕﹨￥￠￡", "•､‾∼♁☉／＼¥¢£"}
	etenRows  = correction{
		"①②③④⑤⑥⑦⑧⑨⑩⑴⑵⑶⑷⑸⑹⑺⑻⑼⑽ⅰⅱⅲⅳⅴⅵⅶⅷⅸⅹ丶丿亅亠冂冖冫勹匸卩厶夊宀巛⼳广廴彐彡攴" +
			"无疒癶辵隶¨ˆヽヾゝゞ々〆〇ー［］✽ぁあぃいぅうぇえぉおかがきぎくぐけげこごさざしじすずせぜそぞただ" +
			"ちぢっつづてでとどなにぬねのはばぱひびぴふぶぷへべぺほぼぽまみむめもゃやゅゆょよらりるれろゎわゐゑを" +
			"んァアィイゥウェエォオカガキギクグケゲコゴサザシジスズセゼソゾタダチヂッツヅテデトドナニヌネノハバパ" +
			"ヒビピフブプヘベペホボポマミムメモャヤュユョヨラリルレロヮワヰヱヲンヴヵヶАБВГДЕЁЖЗИ",
		"ヾゝゞ々ぁあぃいぅうぇえぉおかがきぎくぐけげこごさざしじすずせぜそぞただちぢっつづてでとどなにぬねの" +
			"はばぱひびぴふぶぷへべぼぽまみむめもゃやゅゆょよらりるれろゎわゐゑをんァアィイゥウェエォオカガキギク" +
			"グケゲコゴサザシジスズセゼソゾタダチヂッツヅテデトドナニヌネノハバパヒビピフブプヘベペホボポマミムメ" +
			"モャヤュユョヨラリルレロヮワヰヱヲンヴヵヶДЕЁЖЗИЙКЛМУФХЦЧШЩЪЫЬЭЮЯабвгде" +
			"ёжзийклмнопрстуфхцчшщъыьэюя①②③④⑤⑥⑦⑧⑨⑩⑴⑵⑶⑷⑸⑹⑺⑻⑼⑽",
	}
)

var charsets = lazy.Value[[]Charset]{Make: func() []Charset {
	return []Charset{
		{"ascii 646 ansi_x3.4_1968 ansi_x3.4_1986 ansi_x3_4_1968 cp367 csascii ibm367 iso646_us iso_646.irv_1991 iso_ir_6 us us_ascii", nil, nil},
		{"big5 big5_tw csbig5 x_mac_trad_chinese", traditionalchinese.Big5, []correction{big5Signs, etenRows}},
		{"big5hkscs big5_hkscs hkscs", traditionalchinese.Big5, []correction{big5Signs}},
		{"cp1250 1250 windows_1250", charmap.Windows1250, nil},
		{"cp1251 1251 windows_1251", charmap.Windows1251, nil},
		{"cp1252 1252 windows_1252", charmap.Windows1252, nil},
		{"cp1253 1253 windows_1253", charmap.Windows1253, nil},
		{"cp1254 1254 windows_1254", charmap.Windows1254, nil},
		{"cp1255 1255 windows_1255", charmap.Windows1255, nil},
		{"cp1256 1256 windows_1256", charmap.Windows1256, nil},
		{"cp1257 1257 windows_1257", charmap.Windows1257, nil},
		{"cp1258 1258 windows_1258", charmap.Windows1258, nil},
		{"cp437 437 cspc8codepage437 ibm437", charmap.CodePage437, nil},
		{"cp850 850 cspc850multilingual ibm850", charmap.CodePage850, nil},
		{"cp852 852 cspcp852 ibm852", charmap.CodePage852, nil},
		{"cp855 855 csibm855 ibm855", charmap.CodePage855, nil},
		{"cp858 858 cp00858 csibm00858 csibm858 ibm00858 ibm858 pc_multilingual_850_euro", charmap.CodePage858, nil},
		{"cp860 860 csibm860 ibm860", charmap.CodePage860, nil},
		{"cp862 862 cspc862latinhebrew ibm862", charmap.CodePage862, nil},
		{"cp863 863 csibm863 ibm863", charmap.CodePage863, nil},
		{"cp865 865 csibm865 ibm865", charmap.CodePage865, nil},
		{"cp866 866 csibm866 ibm866", charmap.CodePage866, nil},
		{"cp874", charmap.Windows874, nil},
		{"cp932 932 ms932 ms_kanji mskanji windows_31j", japanese.ShiftJIS, nil},
		{"cp949 949 ms949 uhc", korean.EUCKR, nil},
		{"cp950 950 ms950", traditionalchinese.Big5, []correction{etenRows, {"￭", "▓"}}},
		{"euc_jp eucjp u_jis ujis", japanese.EUCJP, []correction{jisSigns}},
		{"euc_kr euckr korean ks_c_5601 ks_c_5601_1987 ks_x_1001 ksc5601 ksx1001 x_mac_korean", korean.EUCKR, nil},
		{"gb18030 gb18030_2000", simplifiedchinese.GB18030, nil},
		{"gb2312 chinese csiso58gb231280 euc_cn euccn eucgb2312_cn gb2312_1980 gb2312_80 iso_ir_58 x_mac_simp_chinese", simplifiedchinese.GBK, []correction{gbSigns}},
		{"gbk 936 cp936 ms936", simplifiedchinese.GBK, nil},
		{"hz hz_gb hz_gb_2312 hzgb", simplifiedchinese.HZGB2312, []correction{gbSigns}},
		{"iso2022_jp csiso2022jp iso2022jp iso_2022_jp", japanese.ISO2022JP, []correction{jisSigns}},
		{"iso8859_10 csisolatin6 iso_8859_10 iso_8859_10_1992 iso_ir_157 l6 latin6", charmap.ISO8859_10, nil},
		{"iso8859_11 iso_8859_11 iso_8859_11_2001 thai", charmap.Windows874, nil},
		{"iso8859_13 iso_8859_13 l7 latin7", charmap.ISO8859_13, nil},
		{"iso8859_14 iso_8859_14 iso_8859_14_1998 iso_celtic iso_ir_199 l8 latin8", charmap.ISO8859_14, nil},
		{"iso8859_15 iso_8859_15 l9 latin9", charmap.ISO8859_15, nil},
		{"iso8859_16 iso_8859_16 iso_8859_16_2001 iso_ir_226 l10 latin10", charmap.ISO8859_16, nil},
		{"iso8859_2 csisolatin2 iso_8859_2 iso_8859_2_1987 iso_ir_101 l2 latin2", charmap.ISO8859_2, nil},
		{"iso8859_3 csisolatin3 iso_8859_3 iso_8859_3_1988 iso_ir_109 l3 latin3", charmap.ISO8859_3, nil},
		{"iso8859_4 csisolatin4 iso_8859_4 iso_8859_4_1988 iso_ir_110 l4 latin4", charmap.ISO8859_4, nil},
		{"iso8859_5 csisolatincyrillic cyrillic iso_8859_5 iso_8859_5_1988 iso_ir_144", charmap.ISO8859_5, nil},
		{"iso8859_6 arabic asmo_708 csisolatinarabic ecma_114 iso_8859_6 iso_8859_6_1987 iso_ir_127", charmap.ISO8859_6, nil},
		{"iso8859_7 csisolatingreek ecma_118 elot_928 greek greek8 iso_8859_7 iso_8859_7_1987 iso_ir_126", charmap.ISO8859_7, nil},
		{"iso8859_8 csisolatinhebrew hebrew iso_8859_8 iso_8859_8_1988 iso_ir_138", charmap.ISO8859_8, nil},
		{"iso8859_9 csisolatin5 iso_8859_9 iso_8859_9_1989 iso_ir_148 l5 latin5", charmap.ISO8859_9, nil},
		{"koi8_r cskoi8r", charmap.KOI8R, nil},
		{"koi8_u", charmap.KOI8U, []correction{{"ўЎ", "╝╬"}}},
		{"latin_1 8859 cp819 csisolatin1 ibm819 iso8859 iso8859_1 iso_8859_1 iso_8859_1_1987 iso_ir_100 l1 latin latin1", charmap.ISO8859_1, nil},
		{"mac_cyrillic maccyrillic", charmap.MacintoshCyrillic, nil},
		{"mac_roman macintosh macroman", charmap.Macintosh, nil},
		{"shift_jis csshiftjis s_jis shiftjis sjis x_mac_japanese", japanese.ShiftJIS, []correction{jisSigns}},
		{"tis_620 iso_ir_166 tis620 tis_620_0 tis_620_2529_0 tis_620_2529_1", charmap.Windows874, nil},
		{"utf_8 cp65001 u8 utf utf8 utf8_ucs2 utf8_ucs4 utf_8_sig", nil, nil},
	}
}}
