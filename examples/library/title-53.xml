<?xml version="1.0" encoding="UTF-8"?>
<!-- Fictional, and written as an example for Starpage. The real title 53 is reserved and has no sections. -->
<uscDoc xmlns="http://xml.house.gov/schemas/uslm/1.0" xmlns:dc="http://purl.org/dc/elements/1.1/"
        xmlns:dcterms="http://purl.org/dc/terms/" identifier="/us/usc/t53">
  <meta>
    <dc:title>Title 53</dc:title>
    <dc:type>USCTitle</dc:type>
    <docNumber>53</docNumber>
    <dcterms:created>2024-01-03T00:00:00</dcterms:created>
  </meta>
  <main>
    <title identifier="/us/usc/t53">
      <num value="53">Title 53—</num><heading>FERRIES (FICTIONAL)</heading>
      <section identifier="/us/usc/t53/s101">
        <num value="101">§ 101.</num><heading>Duties of ferry operators</heading>
        <subsection identifier="/us/usc/t53/s101/a">
          <num value="a">(a)</num>
          <content>An operator shall secure each vehicle against movement before the vessel leaves its berth.</content>
        </subsection>
        <subsection identifier="/us/usc/t53/s101/b">
          <num value="b">(b)</num>
          <content>An operator that knowingly sails with an unsecured vehicle is liable for any resulting loss.</content>
        </subsection>
      </section>
      <section identifier="/us/usc/t53/s102">
        <num value="102">§ 102.</num><heading>Time for suit</heading>
        <content>An action under this title shall be brought within two years after the crossing.</content>
      </section>
    </title>
  </main>
</uscDoc>
