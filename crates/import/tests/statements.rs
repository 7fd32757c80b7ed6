#![cfg(test)]

use priors_core::{mapping::Mapping, prices::Adjustment};
use priors_import::{
    Answers, Error, Reading, Statement,
    activity::Movement,
    layout, read,
    service::{self, Refused},
};
use rust_decimal::{Decimal, dec};

fn attempt(name: &str, bytes: &[u8], answers: &Answers) -> Result<Statement, Error> {
    let Reading::Statement(statement) = read(name, bytes, answers)? else { panic!() };
    Ok(*statement)
}

fn statement(text: impl AsRef<[u8]>) -> Statement {
    attempt("a file.csv", text.as_ref(), &Answers::default()).unwrap()
}

fn refusal(text: &str) -> String {
    attempt("a file.csv", text.as_bytes(), &Answers::default()).unwrap_err().to_string()
}

fn amounts(rows: &[Movement]) -> Vec<Option<Decimal>> {
    rows.iter().map(|row| row.amount).collect()
}

#[test]
fn only_money_that_crosses_the_edge_of_the_account_is_a_flow() {
    let read =
        statement(include_str!("../../../tests/fixtures/fidelity-activity.csv")).activity.unwrap();
    assert_eq!(
        (read.from.to_string(), read.until.to_string(), read.inside),
        ("2026-01-16".into(), "2026-03-06".into(), 3)
    );
    assert_eq!(amounts(&read.accounts[0].flows), [Some(dec!(-1000)), Some(dec!(2500))]);
    assert_eq!(amounts(&read.accounts[0].doubtful), [Some(dec!(700))]);
}

#[test]
fn activity_is_read_from_sources_with_other_columns_and_words() {
    let files = [
        "Activity Date,Instrument,Description,Trans Code,Quantity,Price,Amount\n1/15/2026,,ACH Deposit,ACH,,,$500.00\n1/16/2026,KO,Coca-Cola,Buy,1,$60,($60.00)\n1/17/2026,,ACH Withdrawal,ACH,,,($20.00)",
        "Date,Description,Money in,Money out\n15/01/2026,Top up,£500.00,\n16/01/2026,Account fee,,£4.00\n17/01/2026,Withdrawal,,£20.00",
        "Datum,Product,ISIN,Omschrijving,Mutatie,,Saldo,\n15-01-2026,,,iDEAL Deposit,EUR,\"500,00\",EUR,1\n15-01-2026,,,Reservation iDEAL,EUR,-500.00,EUR,1\n17-01-2026,,,flatex terugstorting,EUR,-20.00,EUR,1",
        "date;amount\n2026-01-15;500\n2026-01-17;-20",
    ];
    for text in files {
        let ledger = statement(text).activity.unwrap().accounts.remove(0);
        assert_eq!(
            (amounts(&ledger.flows), ledger.doubtful),
            (vec![Some(dec!(500)), Some(dec!(-20))], vec![]),
            "{text}"
        );
    }
    let unknown = statement("Date,Action,Amount\n2026-01-15,Zuwendung,9").activity.unwrap();
    assert_eq!(unknown.accounts[0].doubtful.len(), 1);
}

#[test]
fn one_price_history_reads_the_same_in_each_vendors_layout() {
    let files = [
        (
            "Date,Close,Adj Close\n2026-01-13,1,1100.5\n2026-01-14,null,null\n2026-01-15,2,1102",
            Adjustment::SplitsAndDividends,
        ),
        (
            "Date,Close/Last,Volume\n01/15/2026,\"$1,102\",5\n01/13/2026,$1100.50,5",
            Adjustment::Splits,
        ),
        (
            "Price,Close,High\nTicker,KO,KO\nDate,,\n2026-01-13,1100.5,1\n2026-01-15,1102,1",
            Adjustment::Unknown,
        ),
        (
            "Kurse\n\nDatum;Schlusskurs\n15.01.2026;1.102,00\n13.01.2026;1.100,50",
            Adjustment::Unknown,
        ),
        ("Date,Close\n46035,1100.5\n46037,1102", Adjustment::Unknown),
    ];
    for (text, adjustment) in files {
        let history = statement(text).prices.remove(0);
        let closes: Vec<_> =
            history.closes.0.iter().map(|(day, close)| (day.to_string(), *close)).collect();
        assert_eq!(
            (closes, history.adjustment),
            (
                vec![("2026-01-13".into(), dec!(1100.5)), ("2026-01-15".into(), dec!(1102))],
                adjustment
            ),
            "{text}"
        );
    }
    assert_eq!(statement(files[0].0).left_out[0].reason, "it has no price");
}

#[test]
fn a_price_history_that_cannot_be_trusted_is_refused() {
    for (text, cause) in [
        ("Date,Close\n01/02/2026,1\n02/03/2026,2", "day first or month first"),
        (
            "Date,Close\n13/01/2026,1\n14/01/2026,1\n01/15/2026,2",
            "row 4, column \"Date\": the date \"01/15/2026\" has day and month in another order",
        ),
        ("Date,Close\n2026-01-13,1\n2026-01-13,2", "one figure a day"),
        ("Date,Close\n2026-01-13,1\n2026-02-30,2", "is not a date"),
    ] {
        assert!(refusal(text).contains(cause), "{}", refusal(text));
    }
}

#[test]
fn rates_come_as_columns_pairs_or_rows() {
    let files = [
        "Date,USD,JPY,GBP,CHF,SEK,NOK,DKK,PLN,\n2026-01-13,1.25,180,0.8,0.9,11,N/A,7,4,",
        "Date;EUR/USD\n13.01.2026;1,25",
        "date,base,quote,rate\n2026-01-13,EUR,USD,1.25",
    ];
    for text in files {
        let table = statement(text).rates.remove(0);
        assert_eq!(
            (table.base, table.quotes.0[&"USD".parse().unwrap()].0.values().next()),
            ("EUR".parse().ok(), Some(&dec!(1.25))),
            "{text}"
        );
    }
    assert_eq!(statement("Date,USD\n2026-01-13,1.25").rates[0].base, None);
}

#[test]
fn a_funds_weights_come_from_market_values_without_its_cash() {
    let text = "Some ETF (ABC)\nas of 13 Jan 2026\nTicker,Name,Asset Class,Weight (%),Market Value\n\
        A,Alpha,Equity,89.9,\"899,000\"\nB,Beta,Equity,<0.01%,1000\nUSD,USD CASH,Cash,10,\"100,000\"";
    let fund = statement(text).fund.unwrap();
    assert_eq!(
        (fund.symbol, fund.as_of, fund.holdings.cash),
        ("ABC".parse().ok(), "2026-01-13".parse().ok(), dec!(0.1))
    );
    assert_eq!(
        fund.holdings.securities.iter().map(|held| held.weight).collect::<Vec<_>>(),
        [dec!(0.899), dec!(0.001)]
    );
    let top_two =
        statement("Fund holdings\nTicker,Weight,Market Value\nA,20%,200\nB,10%,100").fund.unwrap();
    assert_eq!(top_two.holdings.listed(), dec!(0.3));
}

#[test]
fn a_workbook_is_read_from_its_most_familiar_sheet() {
    let read = statement(include_bytes!("../../../tests/fixtures/growth-fund.xlsx"));
    let fund = read.fund.unwrap();
    assert_eq!(
        (fund.symbol, fund.as_of, fund.holdings.securities.len()),
        ("GROW".parse().ok(), "2026-03-02".parse().ok(), 3)
    );
    assert_eq!(fund.holdings.securities[1].cusip.as_deref(), Some("037833100"));
    assert_eq!(read.left_out[0].place, "sheet Notes");
    assert!(refusal("PK\x03\x04 not a workbook").contains("the workbook cannot be read"));
}

#[test]
fn a_sectioned_statement_converts_by_the_brokers_own_subtotals() {
    let read = statement(
        "\
Statement,Header,Field Name,Field Value
Statement,Data,Period,\"January 1, 2026 - March 2, 2026\"
Account Information,Data,Base Currency,USD
Net Asset Value,Header,Asset Class,Current Total
Net Asset Value,Data,Cash ,50
Net Asset Value,Data,Total,400
Open Positions,Header,DataDiscriminator,Currency,Symbol,Quantity,Close Price,Value
Open Positions,Data,Summary,EUR,SAP,1,200,200
Open Positions,Data,Lot,EUR,SAP,1,200,200
Open Positions,Total,,EUR,,,,200
Open Positions,Total,,USD,,,,250
Open Positions,Data,Summary,USD,KO,2,50,100
Open Positions,Total,,USD,,,,100
Deposits & Withdrawals,Header,Currency,Settle Date,Description,Amount
Deposits & Withdrawals,Data,USD,2026-02-10,Electronic Fund Transfer,75
Deposits & Withdrawals,Data,Total,,,75
",
    );
    let (positions, activity) = (read.positions.unwrap(), read.activity.unwrap());
    assert_eq!(
        (positions.count(), positions.total(), positions.accounts[0].mismatch()),
        (2, Some(dec!(400)), None)
    );
    assert_eq!(
        (amounts(&activity.accounts[0].flows), Some(activity.until)),
        (vec![Some(dec!(75))], positions.as_of)
    );
}

#[test]
fn a_statement_whose_deposits_cannot_be_read_is_not_taken_to_have_none() {
    let said = refusal(
        "Net Asset Value,Header,Asset Class,Current Total\nNet Asset Value,Data,Cash,50\n\
         Deposits & Withdrawals,Header,Monnaie,Quand,Combien\nDeposits & Withdrawals,Data,USD,2026-02-10,75\n",
    );
    assert!(said.contains("row 3") && said.contains("Deposits & Withdrawals"), "{said}");
}

#[test]
fn cash_above_the_table_and_headings_within_it_leave_the_total_right() {
    let read = |above: &str, last: &str| {
        let table = "Code,Units,Value (£)\nEquities,,\nLLOY,2000,1500\nVWRL,20,2000";
        let positions = statement(format!("{above}\n{table}\n{last}\n")).positions.unwrap();
        (positions.count(), positions.total(), positions.accounts[0].mismatch())
    };
    for last in ["", "Totals,,3500", "Totals,,3620", "Cash,,120"] {
        assert_eq!(read("Total cash:,120.00", last), (2, Some(dec!(3620)), None), "{last}");
    }
    assert_eq!(read("Total cash:,120.00", "Totals,,3600").2, Some(dec!(20)));
}

#[test]
fn bars_stamped_in_unix_time_are_daily_closes() {
    let read = |column| statement(format!("{column},open,close\n1704205800,1,2\n1704292200,2,3\n"));
    let dated = statement("date,open,close\n2024-01-02,1,2\n2024-01-03,2,3\n");
    assert_eq!([read("time"), read("Timestamp")], [dated.clone(), dated]);
}

#[test]
fn ofx_reads_the_same_with_and_without_closing_tags() {
    let sgml = "OFXHEADER:100\n<OFX><INVSTMTRS><DTASOF>20260302120000[-5:EST]<CURDEF>USD<INVPOSLIST><INVPOS><UNIQUEID>191216100\
        <UNIQUEIDTYPE>CUSIP<UNITS>+002.0<UNITPRICE>60<MKTVAL>120</INVPOS></INVPOSLIST><AVAILCASH>5</INVSTMTRS>\
        <SECINFO><UNIQUEID>191216100<SECNAME>Cola &amp; Co<TICKER>KO</SECINFO></OFX>";
    let read = statement(sgml);
    assert_eq!(
        statement(
            sgml.replace("OFXHEADER:100", "<?xml version=\"1.0\"?>")
                .replace("120<", "120</MKTVAL><")
                .replace("KO<", "KO</TICKER>\n<")
        ),
        read
    );
    let positions = read.positions.unwrap();
    assert_eq!(
        (positions.total(), positions.accounts[0].positions[0].name.as_deref()),
        (Some(dec!(125)), Some("Cola & Co"))
    );
    assert!(refusal(&sgml[..150]).contains("cut off"));
}

#[test]
fn an_unfamiliar_table_is_read_by_the_users_mapping() {
    let text = "Salkku\n代码;持仓;现价\n600519;10;1500.5".as_bytes();
    assert_eq!(attempt("a.csv", text, &Answers::default()), Err(Error::NoHeader));
    let columns = layout(text, &Answers::default()).unwrap().columns;
    let meanings = columns
        .into_iter()
        .map(|(name, ..)| name)
        .zip(["symbol", "quantity", "price"].map(String::from));
    let answers =
        Answers { mappings: vec![Mapping { columns: meanings.collect() }], ..Answers::default() };
    assert_eq!(
        attempt("a.csv", text, &answers).unwrap().positions.unwrap().total(),
        Some(dec!(15005))
    );
}

#[test]
fn an_exported_snapshot_reads_back_the_same() {
    let snapshot = |text: &[u8]| {
        let read = statement(text).positions.unwrap();
        let account = &read.accounts[0];
        account.snapshot(
            account.name.as_ref().unwrap(),
            read.as_of.unwrap(),
            None,
            account.currency.unwrap(),
        )
    };
    let original = snapshot(include_bytes!("../../../tests/fixtures/fidelity.csv"));
    let again = snapshot(&priors_core::sheet::snapshot(&original));
    assert_eq!(
        (&again.positions, again.own_cash(), &again.account),
        (&original.positions, original.own_cash(), &original.account)
    );
}

#[test]
fn a_services_errors_are_told_apart_and_an_unfinished_bar_is_dropped() {
    let ask = |status, reply: &str| {
        service::closes(&"KO".parse().unwrap(), status, reply, "2026-03-03".parse().unwrap())
            .map(|(_, closes)| closes.0.len())
    };
    let error =
        |code| format!(r#"{{"code":{code},"message":"**symbol** not found","status":"error"}}"#);
    assert_eq!(
        [401, 429, 404].map(|code| ask(200, &error(code))),
        [Refused::Key, Refused::Limit, Refused::Request("symbol not found".into())].map(Err)
    );
    assert_eq!(ask(200, "<html>").map_err(drop), Err(()));
    let bars = r#"{"meta":{"currency":"USD"},"values":[{"datetime":"2026-03-03","close":"2"},{"datetime":"2026-03-02","close":"1"}],"status":"ok"}"#;
    assert_eq!(ask(200, bars), Ok(1));
}

#[test]
fn a_row_that_was_not_carried_out_is_no_flow() {
    let read = statement(
        "Date,Action,Amount,Status\n2026-01-15,Deposit,500,Completed\n2026-01-16,Deposit,900,Cancelled",
    );
    assert_eq!(amounts(&read.activity.unwrap().accounts[0].flows), [Some(dec!(500))]);
}

#[test]
fn a_table_of_dates_and_other_figures_is_not_taken_for_flows() {
    assert!(
        attempt("a.csv", b"Date,Revenue,Amount\n2026-01-15,7,500", &Answers::default()).is_err()
    );
}

#[test]
fn a_fund_file_is_of_one_date_and_its_tickers_lose_their_market() {
    assert!(
        refusal("Date,Ticker,% of net assets\n2026-01-15,A,50\n2026-02-15,A,50")
            .contains("a second date")
    );
    let fund = statement("Ticker,% of net assets\nNVDA US,60\nSAP GR,40").fund.unwrap();
    let tickers: Vec<_> =
        fund.holdings.securities.iter().map(|held| held.symbol.as_str()).collect();
    assert_eq!(tickers, ["NVDA", "SAP"]);
}

#[test]
fn a_rate_for_a_hundred_units_is_refused() {
    assert!(
        refusal("Date,Base,Quote,Amount,Rate\n2026-01-15,JPY,USD,100,0.64")
            .contains("more than one unit")
    );
}

#[test]
fn a_transfer_of_shares_is_asked_about_under_either_decimal_mark() {
    let read = statement(
        "Date;Action;Description;Quantity;Amount\n2026-01-20;Transfer (outgoing);To another account;-100,0;0,0\n2026-01-21;Deposit;Cash;;12,50\n",
    );
    assert_eq!(read.activity.unwrap().accounts[0].doubtful.len(), 1);
}

#[test]
fn a_funds_total_row_and_a_wide_title_over_its_cash_are_no_holdings() {
    let total = statement(
        "Fund Ticker,Ticker,Name,Weight\nQQQ,AAA,A Inc,60\nQQQ,BBB,B Inc,40\nTotal,,,100\n",
    );
    assert_eq!(total.fund.unwrap().holdings.securities.len(), 2);
    let header = "Ticker,Name,SEDOL,Weight,Sector,Country";
    let titled = statement(format!(
        "{header}\nAAA,A Inc,,99%,,\nShort-term reserves,as of 09/30/2025,,,,checked\n{header}\nLIQ,Liquidity,,1%,,\n"
    ));
    assert_eq!(titled.fund.unwrap().holdings.cash, dec!(0.01));
}
