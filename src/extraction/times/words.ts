/**
 * A language's words for time. Spaces part the words of a list, and "_" stands for a space, a hyphen or neither.
 * Where a list has commas, they part its meanings. "?" marks a word that is also an everyday one.
 */
export interface Words {
  /** Cities of the zones where it is spoken, for a message too short to show its language. */
  cities: string;
  /** Small words that tell the language. A number before one of them is not counting it. */
  common: string;
  /** January first. */
  months: string;
  /** Sunday first. */
  weekdays: string;
  /** One to twelve. */
  numbers: string;
  /** Fourteen, fifteen, twenty, twenty-five, thirty, forty-five, sixty. */
  largerNumbers: string;
  /** Yesterday, today, tomorrow, the day after. */
  nearDays: string;
  /** This morning, this afternoon, tonight, tomorrow morning, tomorrow afternoon, tomorrow night. */
  nearParts: string;
  /** Morning, afternoon, evening, night. */
  parts: string;
  /** What is done in the morning, and in the evening. */
  hints: string;
  /** Before the word for tomorrow, these make it "morning". */
  notTomorrow: string;
  /** Beside a weekday: this, the coming, next week's, last, every. */
  which: string;
  /** This week, next week, the weekend, this month's end, next month's end, the year's end, in a week, in two. */
  periods: string;
  endOf: string;
  /** After a day of the month: of this month, of the next. */
  ofMonth: string;
  /** What an ordinal ranks, in languages that may put a verb after a date. */
  ranked: string;
  /** Before a day of the month. "?" where it must be written as an ordinal. */
  the: string;
  /** Before a day. */
  on: string;
  /** Before an hour. "?" where other numbers follow it as often. */
  at: string;
  /** After an hour. "?" where it also measures how long. */
  oclock: string;
  /** Noon, midnight, the end of the working day, first thing, lunchtime. */
  namedClocks: string;
  /** Before an hour: half past it, half before it, a quarter before it. */
  half: string;
  /** The minutes in "quarter past", and in "y media". */
  fractions: string;
  /** Between minutes and their hour: past, to. */
  pastTo: string;
  /** Between an hour and its minutes: plus, minus. */
  plusMinus: string;
  /** A window's words: between, and, from, to. */
  window: string;
  about: string;
  /** Before a length of time that starts now. */
  within: string;
  /** After such a length. */
  hence: string;
  /** Before a length of time that does not start now, and after one. */
  lasting: string;
  /** Minutes, hours, days, working days, weeks, months, half an hour, a quarter of one. */
  units: string;
  /** After "days": working, calendar. */
  dayKinds: string;
  /** Says that something has a new time. */
  moves: string;
  /** Before a day that no longer holds, which a clock elsewhere must not take. */
  former: string;
}

const en: Words = {
  cities: "",
  common:
    "the on in at to or and so if but then for with is as i im we you u it its this that not now instead please pls sharp till til until latest otherwise ok okay works work suits suit would will should right yeah mate x xx thanks cos because when from next like btw lol can could dont don do no come bring be see they he she my your our start by was are have has too though between before after at there what just still good fine",
  months:
    "january jan, february feb, march mar, april apr, may, june jun, july jul, august aug, september sept sep, october oct, november nov, december dec",
  weekdays:
    "sunday sun?, monday mon, tuesday tues tue, wednesday weds wed, thursday thurs thur thu, friday fri, saturday sat?",
  numbers: "one a? an?, two a_couple_of?, three, four, five, six, seven, eight, nine, ten, eleven, twelve",
  largerNumbers: "fourteen, fifteen, twenty, twenty_five, thirty, forty_five, sixty",
  nearDays:
    "yesterday last_night, today 2day tdy, tomorrow tommorow tomorow tommorrow tmrw tmr tmw tomoz tomo tomoro 2moro 2morrow, day_after_tomorrow day_after_tmrw",
  nearParts: "this_morning, this_afternoon this_arvo, tonight tonite 2nite this_evening this_eve",
  parts:
    "morning in_the_morning morn, afternoon in_the_afternoon arvo, evening in_the_evening eve, night at_night nite",
  hints:
    "breakfast brekkie sunrise dawn early_start, dinner supper drinks pub party gig concert movie film show curry quiz",
  notTomorrow: "",
  which: "this this_coming, coming, next, last, every each",
  periods:
    "this_week within_the_week end_of_the_week end_of_week end_of_this_week eow, next_week end_of_next_week, this_weekend the_weekend, end_of_the_month end_of_month end_of_this_month month_end eom this_month, end_of_next_month, end_of_the_year end_of_year year_end, a_week_today a_week_from_today, in_a_fortnight within_a_fortnight",
  endOf: "end_of last_day_of",
  ofMonth: "of_this_month of_the_month, of_next_month",
  ranked: "",
  the: "the?",
  on: "on by for due before until till til from to of is its it's date deadline than not or through expires closes",
  at: "at? @? by? before? till? til? until? around? for? after? than? from? about? say? make_it?",
  oclock: "o'clock o_clock ish hrs? hr? hours? h?",
  namedClocks:
    "noon midday, midnight, eod cob eob end_of_day end_of_the_day end_of_business end_of_play close_of_business close_of_play end_of_the_working_day end_of_the_business_day end_of_business_day, first_thing, lunch_time lunch?",
  half: "half",
  fractions: "quarter a_quarter, half",
  pastTo: "past after, to",
  plusMinus: "",
  window: "between btw window window_is window_of slot, and &, from, to till til until",
  about: "around about approx approximately roughly like",
  within: "within in have you've next within_the_next in_the_next eta eta_is give_me expires_after valid_for",
  hence: "away out from left",
  lasting: "for every takes take lasts last least of, before prior ahead ago earlier later late long early",
  units:
    "minutes minute mins min, hours hour hrs hr h, days day, workdays working_days working_day business_days business_day, weeks week, months month, half_an_hour, quarter_of_an_hour",
  dayKinds: ", calendar",
  moves:
    "move moved moves moving change changed changing rescheduled reschedule retimed push pushed pushing forward preponed postponed shift shifted switch switched extended delayed put_back bumped revised",
  former: "previously previous originally original formerly instead_of rather_than not no_longer was old",
};

const de: Words = {
  cities: "Berlin Vienna Zurich Busingen Vaduz",
  common:
    "der die das den dem und oder ist sind ich du wir sie ihr ihre ihren es nicht bitte bis am um im in an auf bei beim mit von vom zum zur für noch schon dann aber wenn weil da ab ein eine hab habe hat kann kannst wird werden passt geht statt sonst spätestens zwischen gegen dir mir uns dich mal auch doch ja ok danke zu nach vor wieder fällig",
  months:
    "januar jänner jän, februar feber, märz maerz mär mrz, april, mai, juni, juli, august, september, oktober okt, november, dezember dez",
  weekdays: "sonntag so?, montag mo?, dienstag di?, mittwoch mi?, donnerstag do?, freitag fr?, samstag sonnabend sa?",
  numbers:
    "eins ein? eine? einer? einem? eines?, zwei zwo, drei, vier, fünf, sechs, sieben, acht, neun, zehn, elf, zwölf",
  largerNumbers: "vierzehn, fünfzehn, zwanzig, fünfundzwanzig, dreißig dreissig, fünfundvierzig, sechzig",
  nearDays: "gestern, heute heut heutigen, morgen morgigen, übermorgen uebermorgen",
  nearParts: "",
  parts:
    "früh morgens vormittag vormittags am_morgen am_vormittag in_der_früh morgen?, nachmittag nachmittags am_nachmittag mittags, abend abends am_abend, nacht nachts",
  hints: "frühstück, abendessen kino konzert bier feier",
  notTomorrow: "guten guter am jeden diesen den schönen nächsten",
  which: "diesen diesem dieser, nächsten nächster kommenden kommender, , letzten vergangenen, jeden",
  periods:
    "diese_woche dieser_woche ende_der_woche ende_dieser_woche ende_woche, nächste_woche nächster_woche nächsten_woche kommende_woche ende_nächster_woche, wochenende, ende_des_monats monatsende ende_monat diesen_monat, ende_nächsten_monats, jahresende ende_des_jahres",
  endOf: "ende",
  ofMonth: "des_monats dieses_monats d._m., nächsten_monats des_nächsten_monats des_folgemonats",
  ranked: "geburtstag lebensjahr mal stock etage platz jahrhundert jubiläum spieltag tag woche schwangerschaftswoche",
  the: "am? zum? den? dem? bis? vom? der? ab?",
  on: "am bis zum den dem vom ab für auf vor spätestens statt oder datum fällig frist",
  at: "um gegen punkt ab? bis? vor? auf? nach? spätestens? statt?",
  oclock: "uhr h?",
  namedClocks: "mittag, mitternacht, feierabend dienstschluss geschäftsschluss büroschluss",
  half: ", halb, drei_viertel",
  fractions: "viertel",
  pastTo: "nach, vor",
  plusMinus: "",
  window: "zwischen zw zeitfenster, und u, von, bis auf?",
  about: "gegen ca ca. etwa circa ungefähr so",
  within:
    "innert innerhalb innerhalb_von innerhalb_der_nächsten binnen in in_den_nächsten noch frist_von zahlungsziel haben",
  hence: "nach ab netto zeit",
  lasting: "für dauert dauer alle seit mindestens, vor vorher früher später lang verspätung",
  units:
    "minuten minute min, stunden stunde std h, tagen tage tag tages kalendertagen kalendertage, werktagen werktage arbeitstagen arbeitstage, wochen woche, monaten monat monats, einer_halben_stunde ner_halben_stunde, einer_viertelstunde",
  dayKinds: "",
  moves: "verschoben verschieben verschiebt verlegt verlegen vorverlegt vorgezogen geändert ändert verlängert",
  former:
    "statt anstatt anstelle nicht ursprünglich ursprüngliche ursprünglicher bisher bisherige bisheriger alt alter alte war",
};

const es: Words = {
  cities:
    "Madrid Canary Mexico_City Monterrey Cancun Tijuana Bogota Lima Santiago Buenos_Aires Caracas Montevideo Guayaquil La_Paz Asuncion Panama Costa_Rica Guatemala Havana Santo_Domingo",
  common:
    "el la los las y o de del en a al que es por para con sin su tu mi te me se le lo nos no si pero porque hasta antes desde entre un una está hay ya como vale porfa gracias puedes tengo sobre más muy cuando inclusive pues así estoy usted",
  months:
    "enero ene, febrero, marzo, abril abr, mayo, junio, julio, agosto ago, septiembre setiembre set, octubre, noviembre, diciembre dic",
  weekdays: "domingo dom?, lunes lun, martes mar?, miércoles mié miérc, jueves jue, viernes vie, sábado sáb",
  numbers: "una un?, dos un_par_de?, tres, cuatro, cinco, seis, siete, ocho, nueve, diez, once, doce",
  largerNumbers: "catorce, quince, veinte, veinticinco, treinta, cuarenta_y_cinco, sesenta",
  nearDays: "ayer anoche, hoy, mañana mñn mñna, pasado_mañana",
  nearParts: "esta_mañana esta_misma_mañana, esta_tarde esta_misma_tarde, esta_noche esta_misma_noche",
  parts:
    "de_la_mañana por_la_mañana en_la_mañana a_la_mañana de_la_madrugada temprano, de_la_tarde por_la_tarde en_la_tarde a_la_tarde del_mediodía, , de_la_noche por_la_noche en_la_noche a_la_noche",
  hints: "desayuno desayunar madrugada madrugar, cena cenar cenamos copas fiesta concierto cine",
  notTomorrow: "la cada una media misma",
  which: "este, próximo que_viene, , pasado, cada los",
  periods:
    "esta_semana final_de_semana final_de_la_semana, la_semana_que_viene la_próxima_semana la_semana_próxima, fin_de_semana finde, fin_de_mes final_de_mes finales_de_mes fin_del_mes final_del_mes este_mes, , fin_de_año final_de_año",
  endOf: "finales_de final_de fin_de fines_de final_del_mes_de fin_del_mes_de último_día_de",
  ofMonth: "de_este_mes del_corriente, del_mes_que_viene del_próximo_mes",
  ranked: "",
  the: "el día el_día del al",
  on: "el del al hasta para antes_del desde fecha vence vencimiento o",
  at: "a_las a_la? las? la? sobre_las hacia_las hasta_las antes_de_las para_las desde_las partir_de_las tipo?",
  oclock: "en_punto h? hs? hrs? horas?",
  namedClocks: "mediodía, medianoche, final_del_día fin_del_día final_de_la_jornada, primera_hora, hora_de_comer",
  half: "",
  fractions: "cuarto, media",
  pastTo: ", para_las",
  plusMinus: "y, menos",
  window: "entre entre_las entre_la franja, y y_las y_la, de de_las desde desde_las, a a_las a_la hasta hasta_las",
  about: "sobre_las hacia_las unos unas aproximadamente tipo",
  within:
    "en dentro_de plazo_de próximos próximas dentro_de_los dentro_de_las tiene tienes dispone_de dispones_de quedan antes_de plazo máximo_de",
  hence: "desde a_partir a_contar",
  lasting: "durante dura cada hace, antes después de_antelación de_retraso de_anticipación",
  units:
    "minutos minuto min, horas hora h hs hrs, días día, , semanas semana, meses mes, media_hora, un_cuarto_de_hora",
  dayKinds: "hábiles laborables, naturales corridos calendario",
  moves:
    "cambia cambiado cambiada cambiamos cambiar cambio pasa pasamos pasar movido mover movemos adelanta adelantado retrasa retrasado aplaza aplazado aplazada traslada reprogramado reprogramada",
  former: "en_vez en_lugar anterior original originalmente era no previsto prevista",
};

const fr: Words = {
  cities: "Paris Brussels Luxembourg Monaco Montreal Dakar Abidjan",
  common:
    "le la les et ou de du des à au aux en est je j tu il on nous vous votre vos ton ta mon pour par avec sans sur dans avant après entre pas ne que qui ce c ça si mais un une merci stp svp chez plus sinon inclus dernier peux suis sera",
  months:
    "janvier janv, février févr fév, mars, avril avr, mai, juin, juillet juil, août, septembre, octobre, novembre, décembre",
  weekdays: "dimanche dim?, lundi lun, mardi mar?, mercredi mer?, jeudi jeu?, vendredi ven, samedi sam?",
  numbers: "une un?, deux, trois, quatre, cinq, six, sept, huit, neuf, dix, onze, douze",
  largerNumbers: "quatorze, quinze, vingt, vingt_cinq, trente, quarante_cinq, soixante",
  nearDays: "hier?, aujourd'hui aujourd_hui auj ajd ce_jour, demain 2main, après_demain",
  nearParts: "ce_matin, cet_après_midi cette_après_midi cet_aprem cet_aprèm, ce_soir cette_nuit",
  parts: "matin du_matin du_mat au_matin matinée, après_midi de_l'après_midi aprem, soir du_soir au_soir soirée, nuit",
  hints: "petit_déjeuner, dîner apéro resto ciné concert",
  notTomorrow: "",
  which: "ce, prochain, , dernier?, chaque les",
  periods:
    "cette_semaine fin_de_semaine fin_de_la_semaine, la_semaine_prochaine semaine_prochaine, ce_week_end le_week_end, fin_du_mois fin_de_mois ce_mois_ci, fin_du_mois_prochain, fin_de_l'année fin_d'année, sous_huitaine, sous_quinzaine",
  endOf: "fin fin_du_mois_de",
  ofMonth: "courant de_ce_mois, du_mois_prochain",
  ranked: "",
  the: "le du au",
  on: "le du au pour avant d'ici jusqu'à dès date échéance ou",
  at: "à? a? vers? avant? pour? dès? d'ici? après? partir_de?",
  oclock: "h? heures? heure?",
  namedClocks: "midi, minuit, fin_de_journée fin_de_la_journée, première_heure",
  half: "",
  fractions: "quart le_quart, demie demi",
  pastTo: "",
  plusMinus: "et, moins",
  window: "entre créneau, et, de, à a jusqu'à",
  about: "vers environ",
  within: "dans dans_les sous d'ici délai_de avez as disposez_de reste",
  hence: "à_compter à_partir suivant",
  lasting: "pendant dure durée en depuis les y_a, avant après de_route de_retard d'avance plus",
  units:
    "minutes minute min mn, heures heure h, jours jour, , semaines semaine, mois, une_demi_heure, un_quart_d'heure",
  dayKinds: "ouvrés ouvrables, calendaires francs",
  moves:
    "déplacé déplacer décalé décaler décale reporté reportée déplacée décalée avancé avancée modifié passe repoussé",
  former: "au_lieu initialement initial initiale ancien ancienne était pas prévu prévue",
};

const pt: Words = {
  cities: "Lisbon Madeira Azores Sao_Paulo Bahia Fortaleza Recife Manaus Belem Luanda Maputo",
  common:
    "o a os as e ou de do da dos das em no na ao às à que é por para pra pro com sem seu sua teu tua meu eu você vc te me se não mas porque até antes entre um uma está tá já obrigado obrigada pode foi vai vou tem pelas então senão mesmo lá aqui",
  months:
    "janeiro, fevereiro fev, março, abril abr, maio mai, junho, julho, agosto ago, setembro set, outubro out, novembro, dezembro dez",
  weekdays:
    "domingo dom?, segunda_feira 2a_feira 2.a_feira segunda? seg?, terça_feira 3a_feira 3.a_feira terça ter?, quarta_feira 4a_feira 4.a_feira quarta? qua?, quinta_feira 5a_feira 5.a_feira quinta? qui?, sexta_feira 6a_feira 6.a_feira sexta? sex?, sábado sáb",
  numbers: "uma um?, duas dois?, três, quatro, cinco, seis, sete, oito, nove, dez, onze, doze",
  largerNumbers: "catorze quatorze, quinze, vinte, vinte_e_cinco, trinta, quarenta_e_cinco, sessenta",
  nearDays: "ontem, hoje hj, amanhã amanhá amnh, depois_de_amanhã",
  nearParts: "esta_manhã, esta_tarde logo_à_tarde, esta_noite logo_à_noite",
  parts:
    "da_manhã de_manhã pela_manhã da_madrugada cedo, da_tarde de_tarde à_tarde a_tarde, , da_noite de_noite à_noite a_noite",
  hints: "madrugada pequeno_almoço, jantar janta festa cinema",
  notTomorrow: "",
  which: "este esta neste nesta nessa nesse, próximo próxima que_vem, , passado passada, toda todo",
  periods:
    "esta_semana essa_semana nesta_semana fim_da_semana final_da_semana, semana_que_vem próxima_semana para_a_semana, fim_de_semana final_de_semana fds, fim_do_mês final_do_mês este_mês, , fim_do_ano final_do_ano",
  endOf: "fim_de final_de fim_do_mês_de final_do_mês_de último_dia_de",
  ofMonth: "deste_mês do_corrente, do_mês_que_vem do_próximo_mês",
  ranked: "",
  the: "dia",
  on: "até em na no de da do para pra a ao dia data vence vencimento ou",
  at: "às pelas as? à? das? até? até_as antes_das partir_das umas? volta_das",
  oclock: "em_ponto h? hs? hrs? horas?",
  namedClocks:
    "meio_dia, meia_noite, fim_do_dia final_do_dia fim_do_expediente final_do_expediente, primeira_hora, hora_do_almoço hora_de_almoço",
  half: "",
  fractions: "um_quarto, meia",
  pastTo: ", para_as pras",
  plusMinus: "e, menos",
  window: "entre entre_as janela, e e_as, das de, às as a à até até_às até_as para_as?",
  about: "pelas umas uns volta_das cerca_de",
  within: "em em_até dentro_de daqui_a daqui prazo_de próximos próximas dispõe_de tem tens prazo máximo_de",
  hence: "a_contar a_partir após",
  lasting: "durante dura cada há faz por, antes depois de_antecedência de_atraso",
  units: "minutos minuto min, horas hora h hs hrs, dias dia, , semanas semana, meses mês, meia_hora",
  dayKinds: "úteis útil, corridos seguidos",
  moves:
    "mudou mudar mudamos passou passa passar alterado alterada remarcado remarcada remarcar adiado adiada antecipado antecipada reagendado reagendada transferido transferida",
  former: "em_vez ao_invés anterior original originalmente era não previsto prevista",
};

const it: Words = {
  cities: "Rome San_Marino Vatican",
  common:
    "il lo la le gli i e o di del della dal da in a al alla alle dalle che è per con senza su tuo tua suo sua ti mi ci si non ma se perché entro prima tra fra un una sono ho hai ha già grazie puoi nel ore poi così va anche altrimenti",
  months:
    "gennaio gen, febbraio, marzo, aprile, maggio mag, giugno giu, luglio lug, agosto ago, settembre set sett, ottobre ott, novembre, dicembre dic",
  weekdays: "domenica dom?, lunedì lun, martedì mar?, mercoledì mer merc, giovedì gio giov, venerdì ven, sabato sab",
  numbers: "una un? un'?, due un_paio_di?, tre, quattro, cinque, sei, sette, otto, nove, dieci, undici, dodici",
  largerNumbers: "quattordici, quindici, venti, venticinque, trenta, quarantacinque, sessanta",
  nearDays: "ieri, oggi in_giornata, domani, dopodomani",
  nearParts:
    "stamattina stamani questa_mattina, questo_pomeriggio, stasera stanotte questa_sera questa_notte, domattina",
  parts:
    "mattina di_mattina del_mattino mattino in_mattinata, pomeriggio del_pomeriggio di_pomeriggio nel_pomeriggio, sera di_sera in_serata, notte di_notte",
  hints: "colazione alba, cena aperitivo pizza festa cinema",
  notTomorrow: "",
  which: "questo questa, prossimo prossima, , scorso scorsa, ogni",
  periods:
    "questa_settimana in_settimana entro_la_settimana, settimana_prossima prossima_settimana, fine_settimana nel_weekend questo_weekend, fine_mese fine_del_mese questo_mese, fine_del_mese_prossimo, fine_anno fine_dell'anno",
  endOf: "fine fine_di fine_del_mese_di entro_il_mese_di",
  ofMonth: "c.m. corrente_mese di_questo_mese, del_mese_prossimo del_prossimo_mese",
  ranked: "",
  the: "il l' del dal al giorno all' dell'",
  on: "il del dal al entro per da a di data scadenza scade o",
  at: "alle ore alle_ore dalle entro_le verso_le per_le prima_delle dopo_le le? delle? all'? l'? h?",
  oclock: "in_punto h?",
  namedClocks: "mezzogiorno, mezzanotte, fine_giornata, , ora_di_pranzo",
  half: "",
  fractions: "un_quarto quarto, mezza mezzo",
  pastTo: "",
  plusMinus: "e, meno",
  window: "tra tra_le fra_le tra_le_ore fascia nella_fascia, e e_le e_le_ore, dalle dalle_ore ore, alle alle_ore",
  about: "verso_le circa",
  within: "entro tra fra prossimi prossime hai ha termine_di oltre",
  hence: "dalla dal data",
  lasting: "per dura ogni, prima dopo fa di_ritardo di_anticipo",
  units:
    "minuti minuto min, ore ora h, giorni giorno gg, , settimane settimana, mesi mese, mezz'ora mezzora una_mezz'ora una_mezz'oretta mezz'oretta, un_quarto_d'ora",
  dayKinds: "lavorativi, solari",
  moves:
    "spostato spostata spostare spostiamo sposta anticipato anticipata posticipato posticipata rinviato rinviata slitta passa cambiato",
  former: "invece anziché precedente originale originariamente era non previsto prevista",
};

const nl: Words = {
  cities: "Amsterdam Paramaribo Curacao Aruba",
  common:
    "de het een en of van voor op om in aan bij met naar tot is zijn ik je jij jullie we wij u uw niet dat die dan maar als want nog al even graag kan kun wordt heb heeft uiterlijk tussen rond er ook hoor anders goed thuis weer dus ben",
  months: "januari, februari, maart mrt, april, mei, juni, juli, augustus, september, oktober okt, november, december",
  weekdays:
    "zondag zo?, maandag ma?, dinsdag di?, woensdag wo? woe, donderdag do?, vrijdag vr? vrij?, zaterdag za? zat?",
  numbers:
    "een enen, twee tweeën, drie drieën, vier vieren, vijf vijven, zes zessen, zeven zevenen, acht achten, negen negenen, tien tienen, elf elven, twaalf twaalven",
  largerNumbers: "veertien, vijftien, twintig, vijfentwintig, dertig, vijfenveertig, zestig",
  nearDays: "gisteren, vandaag, morgen, overmorgen",
  nearParts: "vanochtend vanmorgen, vanmiddag, vanavond vannacht",
  parts:
    "ochtend 's_ochtends 's_morgens in_de_ochtend vroeg morgen?, middag 's_middags in_de_middag namiddag, avond 's_avonds in_de_avond, nacht 's_nachts",
  hints: "ontbijt, eten borrel feest film",
  notTomorrow: "goede goeie de elke",
  which: "deze, aanstaande a.s. komende, volgende, afgelopen vorige, elke iedere",
  periods:
    "deze_week eind_van_de_week einde_van_de_week eind_deze_week, volgende_week komende_week eind_volgende_week, dit_weekend het_weekend, eind_van_de_maand einde_van_de_maand eind_deze_maand deze_maand, eind_volgende_maand, eind_van_het_jaar einde_van_het_jaar",
  endOf: "eind",
  ofMonth: "van_deze_maand, van_volgende_maand",
  ranked: "verjaardag keer verdieping etage plaats plek eeuw editie dag week",
  the: "de?",
  on: "op voor tot uiterlijk per vanaf van naar t/m datum vervaldatum of",
  at: "om rond tegen? voor? tot? vanaf? na? uiterlijk? naar?",
  oclock: "uur? u?",
  namedClocks: "tussen_de_middag, middernacht, einde_van_de_dag eind_van_de_dag einde_dag einde_werkdag",
  half: ", half",
  fractions: "kwart",
  pastTo: "over na, voor",
  plusMinus: "",
  window: "tussen tijdvak, en, van, tot naar?",
  about: "rond ongeveer ca ca. zo'n",
  within: "binnen over nog hebt heeft termijn_van",
  hence: "na de_tijd",
  lasting: "duurt elke minstens, van_tevoren vooraf eerder later geleden vertraging lang rijden",
  units:
    "minuten minuut min minuutjes, uur uren uurtje, dagen dag kalenderdagen, werkdagen werkdag, weken week, maanden maand, een_half_uur een_half_uurtje, een_kwartier een_kwartiertje",
  dayKinds: "",
  moves: "verplaatst verplaatsen verzet verzetten verschoven verschuift gewijzigd vervroegd uitgesteld",
  former: "in_plaats_van i.p.v ipv niet oorspronkelijk oorspronkelijke oude was",
};

export const WORDS = { en, de, es, fr, pt, it, nl };
export type Language = keyof typeof WORDS;
export const LANGUAGES = Object.keys(WORDS) as Language[];
