//! Telling `$1,200` and `12 kg` from categories such as `A12` and `Store 12`.

/// The currency signs outside Unicode's block for them, which is U+20A0 to U+20CF.
const SIGNS: &str = "$¢£¤¥֏؋৳฿៛﷼＄￠￡￥￦";

/// What stands before an amount in place of a sign: the codes of ISO 4217, and local forms.
const CURRENCIES: &str = "AED AFN ALL AMD ANG AOA ARS AUD AWG AZN BAM BBD BDT BGN BHD BIF BMD BND \
    BOB BRL BSD BTN BWP BYN BZD CAD CDF CHF CLP CNY COP CRC CUP CVE CZK DJF DKK DOP DZD EGP ERN \
    ETB EUR FJD FKP GBP GEL GHS GIP GMD GNF GTQ GYD HKD HNL HRK HTG HUF IDR ILS INR IQD IRR ISK \
    JMD JOD JPY KES KGS KHR KMF KPW KRW KWD KYD KZT LAK LBP LKR LRD LSL LYD MAD MDL MGA MKD MMK \
    MNT MOP MRU MUR MVR MWK MXN MYR MZN NAD NGN NIO NOK NPR NZD OMR PAB PEN PGK PHP PKR PLN PYG \
    QAR RON RSD RUB RWF SAR SBD SCR SDG SEK SGD SHP SLE SOS SRD SSP STN SYP SZL THB TJS TMT TND \
    TOP TRY TTD TWD TZS UAH UGX USD UYU UZS VES VND VUV WST XAF XCD XOF XPF YER ZAR ZMW ZWL \
    RMB RM Rs Rp Fr SFr Ft KSh Tk TL kr Kr zł Kč lei S/";

/// Whether a text is one numeral, with a currency before it or with any unit after it.
pub(super) fn is_amount(text: &str) -> bool {
    let is_other = |c: char| !c.is_ascii_digit();
    let rest = text.trim_start_matches(is_other);
    let (before, numeral) = (
        &text[..text.len() - rest.len()],
        rest.trim_end_matches(is_other),
    );
    let is_mark = |c: char| ".,'’".contains(c) || c.is_whitespace();
    let is_sign = |c: char| SIGNS.contains(c) || ('\u{20a0}'..='\u{20cf}').contains(&c);
    let word = before.trim_matches(|c| is_mark(c) || "+-−(".contains(c));
    !numeral.is_empty()
        && numeral.chars().all(|c| c.is_ascii_digit() || is_mark(c))
        && match word {
            "" => numeral.len() < rest.len() && !rest.contains('@'),
            // The rand's letter also starts codes, which have no space or mark.
            "R" => text.contains(is_mark),
            _ if word.contains(is_sign) => true,
            _ => word.len() <= 3 && CURRENCIES.split(' ').any(|code| code == word),
        }
}
