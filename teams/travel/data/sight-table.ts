/**
 * Model-written facts, as of 2026; nobody has checked them on the ground. The best known come first.
 *
 * An area:  # English | Japanese | Korean [| the railway that serves it, where that is off the network, in the same three]
 * A sight:  English | Japanese | Korean | nearest stations | latitude | longitude | traits | usual minutes | adult admission
 *           | kinds | usual hours | weekly closing days
 *
 * Other names follow a slash. Traits: i is indoor, c suits children, b must be booked. Admission is in yen, and blank
 * where it varies or is not certain. The letters of the kinds are explained in sights.ts.
 */
export const SIGHT_TABLE = `
# Asakusa|浅草|아사쿠사
Senso-ji/Sensoji Temple/Asakusa Temple|浅草寺/淺草寺|센소지|Asakusa|35.7148|139.7967|c|45|0|t|6-22|
Nakamise Street/Nakamise|仲見世通り/仲見世|나카미세 거리/나카미세|Asakusa|35.7125|139.7965|c|30|0|s|9-19|
Kaminarimon/Thunder Gate|雷門|가미나리몬/카미나리몬|Asakusa|35.7111|139.7964|c|10|0|t|6-23|
Asakusa Culture Tourist Information Center|浅草文化観光センター|아사쿠사 문화관광센터|Asakusa|35.7107|139.7965|ic|25|0|v|9-20|
Hanayashiki|花やしき|하나야시키|Asakusa|35.7155|139.7947|c|90|||10-18|
Sumida Park|隅田公園|스미다 공원|Asakusa|35.7131|139.8010|c|30|0|g|6-22|
Kappabashi Street/Kappabashi|かっぱ橋道具街/かっぱ橋/合羽橋|갓파바시 도구 거리/갓파바시|Tawaramachi|35.7138|139.7884||50|0|s|10-17|Su
Drum Museum|太皷館/太鼓館|다이코칸|Tawaramachi|35.7115|139.7915|ic|40||m|11-16|Mo,Tu
# Oshiage|押上|오시아게
Tokyo Skytree/Skytree|東京スカイツリー/スカイツリー/晴空塔|도쿄 스카이트리/스카이트리|Oshiage|35.7101|139.8107|ic|90||v|10-22|
Sumida Aquarium|すみだ水族館|스미다 수족관/스미다 아쿠아리움|Oshiage|35.7099|139.8096|ic|90||z|10-20|
Tokyo Solamachi/Solamachi|東京ソラマチ/ソラマチ|도쿄 소라마치/소라마치|Oshiage|35.7103|139.8120|ic|60|0|s|10-21|
Postal Museum|郵政博物館|우정박물관|Oshiage|35.7104|139.8128|ic|45||m|10-17:30|
# Ueno|上野|우에노
Ueno Park|上野公園/上野恩賜公園|우에노 공원|Ueno|35.7146|139.7732|c|40|0|g|5-23|
Ueno Zoo|上野動物園|우에노 동물원|Ueno|35.7165|139.7713|c|120|600|z|9:30-17|Mo
Tokyo National Museum|東京国立博物館|도쿄 국립박물관|Ueno,Uguisudani|35.7188|139.7765|i|120|1000|ma|9:30-17|Mo
National Museum of Nature and Science|国立科学博物館/科博|국립과학박물관|Ueno|35.7163|139.7764|ic|120|630|m|9-17|Mo
Ameyoko|アメ横|아메요코|Okachimachi,Ueno|35.7100|139.7745|c|40|0|sf|10-20|
National Museum of Western Art|国立西洋美術館|국립서양미술관|Ueno|35.7154|139.7758|i|75|500|ma|9:30-17:30|Mo
Shinobazu Pond|不忍池|시노바즈 연못|Ueno,Yushima|35.7121|139.7706|c|30|0|g|5-23|
International Library of Children's Literature|国際子ども図書館|국제어린이도서관|Ueno|35.7197|139.7737|ic|45|0|m|9:30-17|Mo
# Yanaka/Yanesen|谷中/谷根千|야나카
Yanaka Ginza|谷中銀座/谷中ぎんざ|야나카 긴자|Nippori,Sendagi|35.7277|139.7657|c|45|0|sf|10-18|
Nezu Shrine|根津神社|네즈 신사|Nezu|35.7202|139.7607|c|35|0|t|6-17|
Asakura Museum of Sculpture|朝倉彫塑館|아사쿠라 조소관|Nippori|35.7268|139.7685|i|45||ma|9:30-16:30|Mo,Th
# Akihabara/Akiba|秋葉原/アキバ|아키하바라
Akihabara Electric Town|秋葉原電気街|아키하바라 전자상가|Akihabara|35.6997|139.7713|c|60|0|sp|10-21|
Kanda Myojin/Kanda Shrine|神田明神|간다묘진/칸다묘진|Ochanomizu,Suehirocho|35.7020|139.7679|c|30|0|t|6-22|
Radio Kaikan|ラジオ会館|라디오 회관|Akihabara|35.6979|139.7720|ic|45|0|sp|10-20|
Jimbocho Book Town|神田古書店街|진보초 헌책방 거리|Jimbocho|35.6959|139.7590||60|0|s|11-18|Su
# Marunouchi|丸の内|마루노우치
Imperial Palace/Imperial Palace Plaza|皇居/皇居外苑|고쿄/황거/황궁|Nijubashimae,Tokyo|35.6803|139.7570|c|40|0|g|6-20|
Imperial Palace East Gardens|皇居東御苑|고쿄 히가시교엔|Otemachi,Takebashi|35.6863|139.7575|c|60|0|g|9-16|Mo,Fr
Tokyo Character Street|東京キャラクターストリート|도쿄 캐릭터 스트리트|Tokyo|35.6820|139.7685|ic|40|0|sp|10-20:30|
KITTE Marunouchi|KITTE丸の内|킷테 마루노우치|Tokyo|35.6798|139.7650|ic|50|0|sv|11-20|
Tokyo International Forum|東京国際フォーラム|도쿄 국제포럼|Yurakucho|35.6769|139.7635|i|25|0|a|7-23|
Hibiya Park|日比谷公園|히비야 공원|Hibiya|35.6737|139.7560|c|30|0|g|6-22|
# Kudanshita|九段下|구단시타
Chidorigafuchi|千鳥ヶ淵|지도리가후치/치도리가후치|Kudanshita|35.6912|139.7472|c|40|0|g|6-20|
Kitanomaru Science Museum|科学技術館|과학기술관|Takebashi,Kudanshita|35.6915|139.7530|ic|100||m|9:30-16:50|We
National Museum of Modern Art|東京国立近代美術館|도쿄 국립근대미술관|Takebashi|35.6905|139.7547|i|90|500|ma|10-17|Mo
Yasukuni Shrine|靖国神社|야스쿠니 신사|Kudanshita|35.6941|139.7438||35|0|t|6-17|
# Nihombashi/Nihonbashi|日本橋|니혼바시
Nihombashi Bridge|日本橋|니혼바시 다리|Mitsukoshimae,Nihombashi|35.6840|139.7745|c|15|0||0-24|
Currency Museum|貨幣博物館|화폐박물관|Mitsukoshimae|35.6858|139.7715|ic|45|0|m|9:30-16:30|Mo
Artizon Museum|アーティゾン美術館|아티존 미술관|Kyobashi,Tokyo|35.6788|139.7720|i|80||ma|10-18|Mo
# Ginza|銀座|긴자
Ginza Chuo-dori|銀座中央通り|긴자 주오도리|Ginza|35.6712|139.7650|c|45|0|s|10-22|
Kabukiza/Kabukiza Theatre|歌舞伎座|가부키자|Higashi-ginza|35.6695|139.7678|i|45||a|10-18|
Ginza Six|ギンザシックス|긴자 식스|Ginza|35.6696|139.7640|i|50|0|s|10:30-20:30|
Hakuhinkan Toy Park|博品館|하쿠힌칸|Shimbashi,Ginza|35.6677|139.7611|ic|45|0|sp|11-20|
Itoya|伊東屋|이토야|Ginza,Ginza-itchome|35.6730|139.7673|ic|35|0|s|10-19|
# Tsukiji|築地|쓰키지/츠키지
Tsukiji Outer Market/Tsukiji Fish Market|築地場外市場|쓰키지 장외시장/츠키지 시장/쓰키지 시장|Tsukiji,Tsukijishijo|35.6652|139.7702|c|70|0|f|7-14|We,Su
Hamarikyu Gardens/Hamarikyu|浜離宮恩賜庭園/浜離宮|하마리큐 정원/하마리큐|Shiodome,Tsukijishijo|35.6600|139.7635|c|60|300|g|9-17|
Tsukiji Hongan-ji|築地本願寺|쓰키지 혼간지|Tsukiji|35.6665|139.7722|i|20|0|t|6-16|
# Toyosu|豊洲|도요스/토요스
teamLab Planets/teamLab|チームラボプラネッツ/チームラボ|팀랩 플래닛/팀랩|Shin-toyosu,Toyosu|35.6491|139.7898|icb|120||a|9-22|
Toyosu Market|豊洲市場|도요스 시장/토요스 시장|Shijo-mae|35.6450|139.7840|ic|70|0|f|6-15|We,Su
KidZania Tokyo/KidZania|キッザニア東京/キッザニア|키자니아 도쿄/키자니아|Toyosu|35.6560|139.7915|icb|210|||9-21|
Toyosu Park|豊洲公園|도요스 공원|Toyosu|35.6535|139.7930|c|30|0|g|6-22|
# Shiba Park|芝公園|시바 공원
Tokyo Tower|東京タワー/东京塔/東京鐵塔|도쿄 타워|Akabanebashi,Kamiyacho|35.6586|139.7454|ic|70||v|9-23|
Zojo-ji|増上寺|조조지|Onarimon,Shibakoen|35.6574|139.7483|c|35|0|t|6-17:30|
teamLab Borderless|チームラボボーダレス|팀랩 보더리스|Kamiyacho|35.6620|139.7434|icb|120||a|9-21|
Azabudai Hills|麻布台ヒルズ|아자부다이 힐스|Kamiyacho|35.6612|139.7410|i|45|0|s|11-20|
NHK Museum of Broadcasting|NHK放送博物館|NHK 방송박물관|Kamiyacho,Onarimon|35.6640|139.7485|ic|50|0|m|10-16:30|Mo
# Roppongi|六本木|롯폰기/롯본기
Roppongi Hills|六本木ヒルズ|롯폰기 힐스/롯폰기 힐즈|Roppongi|35.6602|139.7292|ic|60|0|sv|11-21|
Mori Art Museum|森美術館|모리 미술관|Roppongi|35.6605|139.7293|i|90||ma|10-22|
National Art Center|国立新美術館|국립신미술관|Nogizaka|35.6653|139.7264|i|80||ma|10-18|Tu
Tokyo Midtown|東京ミッドタウン|도쿄 미드타운|Roppongi|35.6657|139.7310|ic|45|0|s|11-20|
Hinokicho Park|檜町公園|히노키초 공원|Roppongi|35.6672|139.7327|c|30|0|g|6-22|
# Akasaka|赤坂|아카사카
Hie Shrine|日枝神社|히에 신사|Tameike-sanno,Akasaka|35.6747|139.7396|c|30|0|t|6-17|
Akasaka Palace|迎賓館/迎賓館赤坂離宮|아카사카 영빈관|Yotsuya|35.6803|139.7287|i|80||m|10-17|We
National Diet Building|国会議事堂|일본 국회의사당|Kokkai-gijidomae,Nagatacho|35.6759|139.7449|i|60|0||9-17|Sa,Su
# Shibuya|渋谷|시부야
Shibuya Crossing/Shibuya Scramble|渋谷スクランブル交差点/スクランブル交差点|시부야 스크램블 교차로/스크램블 교차로|Shibuya|35.6595|139.7005|c|15|0|pn|0-24|
Hachiko Statue/Hachiko|ハチ公像/ハチ公|하치코 동상/하치코|Shibuya|35.6591|139.7006|c|10|0||0-24|
Shibuya Sky|渋谷スカイ|시부야 스카이|Shibuya|35.6584|139.7022|cb|70||v|10-22:30|
Shibuya Parco/Nintendo Tokyo|渋谷パルコ|시부야 파르코|Shibuya|35.6620|139.6988|ic|60|0|sp|11-21|
Miyashita Park|宮下公園/ミヤシタパーク|미야시타 공원|Shibuya|35.6622|139.7019|c|35|0|gn|8-23|
Cosmo Planetarium Shibuya|コスモプラネタリウム渋谷|코스모 플라네타륨 시부야|Shibuya|35.6553|139.6995|ic|50||m|12-20|Mo
# Harajuku|原宿|하라주쿠
Meiji Shrine/Meiji Jingu|明治神宮/明治神宫|메이지 신궁/메이지 진구|Harajuku,Meiji-jingumae|35.6748|139.6996|c|60|0|tg|6:30-16:30|
Takeshita Street/Takeshita-dori|竹下通り|다케시타 거리/타케시타 거리|Harajuku,Meiji-jingumae|35.6712|139.7050|c|40|0|sp|10:30-20|
Yoyogi Park|代々木公園|요요기 공원|Harajuku,Meiji-jingumae|35.6712|139.6960|c|50|0|g|5-20|
Kiddy Land|キデイランド|키디랜드|Meiji-jingumae|35.6673|139.7064|ic|40|0|sp|11-20|
Ota Memorial Museum of Art|太田記念美術館|오타 기념미술관|Meiji-jingumae,Harajuku|35.6694|139.7049|i|50||ma|10:30-17:30|Mo
# Aoyama|青山|아오야마
Omotesando Hills|表参道ヒルズ|오모테산도 힐스|Omotesando|35.6672|139.7088|i|40|0|s|11-20|
Nezu Museum|根津美術館|네즈 미술관|Omotesando|35.6622|139.7170|i|80||mag|10-17|Mo
Jingu Gaien Ginkgo Avenue|神宮外苑/いちょう並木|진구가이엔 은행나무길|Gaiemmae,Aoyama-itchome|35.6738|139.7198|c|30|0|g|6-20|
# Shinjuku|新宿|신주쿠/신쥬쿠
Shinjuku Gyoen|新宿御苑|신주쿠 교엔|Shinjuku-gyoemmae,Shinjuku-sanchome|35.6870|139.7085|c|80|500|g|9-16:30|Mo
Metropolitan Government Observatory/Tokyo Metropolitan Government Building|都庁展望室/東京都庁/都庁|도쿄도청 전망대/도쿄도청|Tochomae|35.6896|139.6920|ic|50|0|v|9:30-22|
Omoide Yokocho|思い出横丁|오모이데 요코초|Shinjuku|35.6930|139.6996||25|0|fn|16-24|
Kabukicho|歌舞伎町|가부키초|Shinjuku,Shinjuku-sanchome|35.6950|139.7020||35|0|n|17-24|
Golden Gai|ゴールデン街|골든가이|Shinjuku-sanchome|35.6940|139.7047||30|0|n|19-24|
Hanazono Shrine|花園神社|하나조노 신사|Shinjuku-sanchome|35.6935|139.7053|c|20|0|t|6-22|
Tokyo Toy Museum|東京おもちゃ美術館|도쿄 장난감 미술관|Yotsuya-sanchome|35.6895|139.7180|ic|90||m|10-16|Th
Fire Museum|消防博物館|소방박물관|Yotsuya-sanchome|35.6883|139.7200|ic|60|0|m|9:30-17|Mo
# Ikebukuro|池袋|이케부쿠로
Sunshine Aquarium|サンシャイン水族館|선샤인 수족관|Higashi-ikebukuro,Ikebukuro|35.7289|139.7201|ic|90||z|10-18|
Sunshine City|サンシャインシティ|선샤인 시티|Higashi-ikebukuro,Ikebukuro|35.7292|139.7190|ic|50|0|s|10-20|
Pokemon Center Mega Tokyo|ポケモンセンターメガトウキョー|포켓몬센터 메가 도쿄|Higashi-ikebukuro,Ikebukuro|35.7288|139.7193|ic|40|0|sp|10-20|
Minami-Ikebukuro Park|南池袋公園|미나미이케부쿠로 공원|Ikebukuro|35.7275|139.7144|c|25|0|g|8-22|
# Korakuen|後楽園|고라쿠엔
Tokyo Dome City/Tokyo Dome|東京ドームシティ/東京ドーム|도쿄돔 시티/도쿄돔|Korakuen,Suidobashi|35.7056|139.7530|c|80|0||10-21|
Koishikawa Korakuen|小石川後楽園|고이시카와 고라쿠엔|Iidabashi,Korakuen|35.7055|139.7493|c|50|300|g|9-17|
Baseball Hall of Fame|野球殿堂博物館|야구전당박물관|Korakuen,Suidobashi|35.7052|139.7530|ic|50||m|10-17|Mo
Bunkyo Civic Center Observatory|文京シビックセンター|분쿄 시빅센터|Korakuen,Kasuga|35.7080|139.7524|ic|25|0|v|9-20:30|
# Komagome|駒込|고마고메
Rikugien|六義園|리쿠기엔|Komagome|35.7331|139.7464|c|60|300|g|9-17|
Sugamo Jizo-dori|巣鴨地蔵通り|스가모 지조도리|Sugamo|35.7355|139.7352|c|45|0|s|10-17|
Toyo Bunko Museum|東洋文庫ミュージアム|동양문고 뮤지엄|Komagome,Sengoku|35.7312|139.7487|i|50||m|10-17|Tu
# Oji|王子|오지
Asukayama Park|飛鳥山公園|아스카야마 공원|Oji|35.7505|139.7390|c|50|0|g|6-20|
Paper Museum|紙の博物館|종이박물관|Oji|35.7500|139.7385|ic|50||m|10-17|Mo
# Ryogoku|両国|료고쿠
Edo-Tokyo Museum|江戸東京博物館|에도 도쿄 박물관|Ryogoku|35.6965|139.7957|ic|110||m|9:30-17:30|Mo
Ryogoku Kokugikan/Kokugikan|両国国技館/国技館|료고쿠 국기관/국기관|Ryogoku|35.6970|139.7934|i|30||m|10:30-16|Sa,Su
Sumida Hokusai Museum/Hokusai Museum|すみだ北斎美術館|스미다 호쿠사이 미술관|Ryogoku|35.6964|139.8004|i|60||ma|9:30-17:30|Mo
Former Yasuda Garden|旧安田庭園|구 야스다 정원|Ryogoku|35.6984|139.7938|c|25|0|g|9-18|
# Fukagawa|深川|후카가와
Kiyosumi Gardens|清澄庭園|기요스미 정원|Kiyosumi-shirakawa|35.6800|139.7977|c|45|150|g|9-17|
Fukagawa Edo Museum|深川江戸資料館|후카가와 에도 자료관|Kiyosumi-shirakawa|35.6811|139.8005|ic|50||m|9:30-17|Mo
Museum of Contemporary Art Tokyo|東京都現代美術館|도쿄도 현대미술관|Kiyosumi-shirakawa|35.6797|139.8080|i|90||ma|10-18|Mo
Tomioka Hachimangu|富岡八幡宮|도미오카 하치만구|Monzen-nakacho|35.6719|139.7996|c|25|0|t|6-18|
# Ebisu|恵比寿|에비스
Yebisu Garden Place|恵比寿ガーデンプレイス|에비스 가든 플레이스|Ebisu|35.6424|139.7135|c|45|0|s|10-22|
Tokyo Photographic Art Museum|東京都写真美術館|도쿄도 사진미술관|Ebisu|35.6417|139.7132|i|70||ma|10-18|Mo
Daikanyama T-Site/Daikanyama|代官山T-SITE/代官山|다이칸야마 티사이트/다이칸야마|Naka-meguro,Ebisu|35.6490|139.6998|ic|50|0|s|9-22|
Meguro River|目黒川|메구로강|Naka-meguro|35.6455|139.6985|c|40|0|g|6-23|
# Shinagawa|品川|시나가와
Maxell Aqua Park/Aqua Park|アクアパーク品川/アクアパーク|아쿠아 파크 시나가와|Shinagawa|35.6283|139.7353|ic|100||z|10-20|
Sengaku-ji Temple|泉岳寺|센가쿠지 절|Sengakuji|35.6377|139.7363||30|0|t|7-16|
# Kasai|葛西|가사이
Tokyo Metro Museum/Subway Museum|地下鉄博物館|지하철 박물관|Kasai|35.6634|139.8735|ic|80||m|10-17|Mo
# Odaiba/Daiba|お台場/台場|오다이바
Odaiba Seaside Park|お台場海浜公園|오다이바 해변공원|Odaiba-kaihinkoen,Daiba,Tokyo Teleport|35.6300|139.7757|c|45|0|gv|6-23|
Miraikan|日本科学未来館/未来館|일본과학미래관/미라이칸|Telecom Center,Tokyo International Cruise Terminal|35.6193|139.7765|ic|120|630|m|10-17|Tu
DiverCity Tokyo Plaza/DiverCity|ダイバーシティ東京|다이버시티|Daiba,Tokyo Teleport|35.6251|139.7755|ic|50|0|sp|11-20|
Legoland Discovery Center|レゴランド・ディスカバリー・センター|레고랜드 디스커버리 센터|Odaiba-kaihinkoen,Tokyo Teleport|35.6288|139.7762|icb|120|||10-18|
# Maihama|舞浜|마이하마
Tokyo Disneyland/Disneyland/Disney/Tokyo Disney|東京ディズニーランド/ディズニーランド/ディズニー/迪士尼|도쿄 디즈니랜드/디즈니랜드/디즈니|Maihama|35.6329|139.8804|cb|420||p|9-21|
Tokyo DisneySea/DisneySea|東京ディズニーシー/ディズニーシー|도쿄 디즈니씨/디즈니씨/디즈니시|Maihama|35.6267|139.8851|cb|420||p|9-21|
Ikspiari|イクスピアリ|익스피어리|Maihama|35.6351|139.8852|ic|60|0|s|10-21|
# Kichijoji|吉祥寺|기치조지/키치조지
Inokashira Park|井の頭公園|이노카시라 공원|Kichijoji|35.6997|139.5763|c|60|0|g|6-20|
Ghibli Museum|ジブリ美術館|지브리 미술관/지브리 박물관|Mitaka|35.6962|139.5704|icb|120|1000|map|10-18|Tu
# Shibamata|柴又|시바마타|the Keisei lines from Oshiage|押上から京成線|오시아게에서 게이세이선
Shibamata Taishakuten|柴又帝釈天|시바마타 다이샤쿠텐||35.7584|139.8783|c|60||t|9-16|
Tora-san Museum|寅さん記念館|도라상 기념관||35.7566|139.8812|i|60||m|9-17|
# Kasai Rinkai|葛西臨海|가사이 린카이
Kasai Rinkai Park|葛西臨海公園|가사이 린카이 공원|Kasai-rinkai-koen|35.6425|139.8600|c|70|0|g|6-20|
Tokyo Sea Life Park|葛西臨海水族園|가사이 린카이 수족원|Kasai-rinkai-koen|35.6401|139.8622|ic|110|700|z|9:30-17|We
`;
